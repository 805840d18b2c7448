"""make install and make uninstall, under a DESTDIR."""
import unittest
from pathlib import Path

from harness import BUILD
from shell import ShellTest, needs

# configure's own choices would win over a prefix alone.
PLACES = ["bindir=/usr/bin", "datadir=/usr/share", "mandir=/usr/share/man"]
BASH_COMPLETION = Path("/usr/share/bash-completion/bash_completion")


class Install(ShellTest):
    def files_after(self, target):
        needs("make")
        root = self.folder / "root"
        result = self.run_program("make", "-C", BUILD.resolve(), target, f"DESTDIR={root}", *PLACES)
        self.assertEqual(result.returncode, 0, result.stderr)
        return sorted(str(path.relative_to(root)) for path in root.rglob("*") if path.is_file())

    def test_puts_each_file_where_it_is_looked_for_and_takes_it_away(self):
        self.assertEqual(self.files_after("install"), [
            "usr/bin/qs",
            "usr/share/bash-completion/completions/qs",
            "usr/share/fish/vendor_completions.d/qs.fish",
            "usr/share/man/man1/qs.1",
            "usr/share/zsh/site-functions/_qs",
        ])
        self.assertEqual(self.run_program("root/usr/bin/qs", "escape", "a b").stdout, b"a%20b\n")
        self.assertEqual(self.files_after("uninstall"), [])

    @unittest.skipUnless(BASH_COMPLETION.exists(), "bash-completion is not installed")
    def test_bash_completion_loads_ours_on_demand(self):
        self.files_after("install")
        result = self.bash(f"source {BASH_COMPLETION}; _completion_loader qs; complete -p qs",
                           XDG_DATA_DIRS=f"{self.folder}/root/usr/share")
        self.assertEqual(result.stdout, b"complete -F _qs qs\n")


if __name__ == "__main__":
    unittest.main()
