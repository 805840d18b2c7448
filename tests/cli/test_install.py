"""make install and make uninstall, under a DESTDIR."""
import re
import unittest
from pathlib import Path

from harness import BUILD
from shell import ShellTest, needs

# configure's own choices would win over a prefix alone.
PLACES = ["bindir=/usr/bin", "datadir=/usr/share", "mandir=/usr/share/man", "docdir=/usr/share/doc/qs"]
FILES = [
    "usr/bin/qs",
    "usr/share/bash-completion/completions/qs",
    "usr/share/fish/vendor_completions.d/qs.fish",
    "usr/share/man/man1/qs.1",
    "usr/share/man/man7/qs-formats.7",
    "usr/share/zsh/site-functions/_qs",
]
DOCS = ["usr/share/doc/qs/NEWS", "usr/share/doc/qs/guide.md", "usr/share/doc/qs/upgrading.md"]
BASH_COMPLETION = Path("/usr/share/bash-completion/bash_completion")


class InstallTest(ShellTest):
    def files_after(self, target, *variables):
        needs("make")
        root = self.folder / "root"
        result = self.run_program("make", "-C", BUILD.resolve(), target, f"DESTDIR={root}", *PLACES, *variables)
        self.assertEqual(result.returncode, 0, result.stderr)
        return sorted(str(path.relative_to(root)) for path in root.rglob("*") if path.is_file())


class Install(InstallTest):
    def test_puts_each_file_where_it_is_looked_for_and_takes_it_away(self):
        self.assertEqual(self.files_after("install"), sorted(FILES + DOCS))
        self.assertEqual(self.run_program("root/usr/bin/qs", "escape", "a b").stdout, b"a%20b\n")
        self.assertEqual(self.files_after("uninstall"), [])

    @unittest.skipUnless(BASH_COMPLETION.exists(), "bash-completion is not installed")
    def test_bash_completion_loads_ours_on_demand(self):
        self.files_after("install")
        result = self.bash(f"source {BASH_COMPLETION}; _completion_loader qs; complete -p qs",
                           XDG_DATA_DIRS=f"{self.folder}/root/usr/share")
        self.assertEqual(result.stdout, b"complete -F _qs qs\n")


class Renamed(InstallTest):
    """As after configure --program-transform-name, which sets this variable."""
    TRANSFORM = "program_transform_name=s/qs/url-query/"

    def setUp(self):
        super().setUp()
        self.files = self.files_after("install", self.TRANSFORM)
        self.share = self.folder / "root/usr/share"

    def test_each_file_has_the_new_name_and_is_uninstalled(self):
        self.assertEqual(self.files, sorted([name.replace("qs", "url-query") for name in FILES] + DOCS))
        self.assertEqual(self.files_after("uninstall", self.TRANSFORM), [])

    def test_the_manual_shows_the_new_name(self):
        page = re.sub(".\b", "", self.output_of("mandoc", "-T", "utf8", self.share / "man/man1/url-query.1"))
        for text in "URL-QUERY(1)", "url-query parse [OPTION...]", "$ url-query get ", "url-query-formats(7)":
            self.assertIn(text, page)
        self.assertNotRegex(page, r"(\$|\||\n) *qs (parse|get|edit|stringify|listen|help)")

    def test_the_page_of_formats_shows_the_new_name(self):
        page = self.output_of("mandoc", "-T", "utf8", self.share / "man/man7/url-query-formats.7")
        for text in "URL-QUERY-FORMATS(7)", "url-query(1)", "$ url-query parse ":
            self.assertIn(text, re.sub(".\b", "", page))

    def test_the_completions_leave_another_qs_alone(self):
        for name in (name for name in self.files if re.search("/(bash|zsh|fish)", name)):
            self.assertNotRegex((self.folder / "root" / name).read_text(), r"(\b|_)qs(\b(?!:)|_)", name)

    def test_bash(self):
        result = self.bash(f"""source {self.share}/bash-completion/completions/url-query; complete -p
                               COMP_LINE='url-query par' COMP_POINT=13 _url_query url-query par; echo $COMPREPLY""")
        self.assertEqual(result.stdout, b"complete -F _url_query url-query\nparse\n")

    def test_zsh(self):
        script = f"fpath+={self.share}/zsh/site-functions; autoload compinit; compinit -uD; echo $_comps[url-query]"
        self.assertEqual(self.output_of("zsh", "-fc", script), "_url-query\n")

    def test_fish(self):
        script = f"set fish_complete_path {self.share}/fish/vendor_completions.d; complete -C 'url-query parse --nes'"
        output = self.output_of("fish", "--no-config", "-c", f"set -p PATH {self.folder}/root/usr/bin; {script}")
        self.assertEqual(output.split()[0], "--nested")


if __name__ == "__main__":
    unittest.main()
