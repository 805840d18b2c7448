"""A scratch folder in which tests type commands, with the qs under test on PATH."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import QS, qs

PATIENCE = 60  # seconds; only a failing test waits this long
HAS_LISTEN = b"built without" not in qs("listen", "--port", "none").stderr

# The first three would change what qs prints, and the others what a make within make does.
UNWANTED = ("NO_COLOR", "QS_SIMD", "BASH_ENV", "MAKEFLAGS", "MFLAGS", "MAKELEVEL")
OUTSIDE_PROGRAMS = re.compile(r"(?:^|[|;] )(bzip2|curl|dash|gzip|iconv|jq|make|script|tar|xz|zstd) ", re.MULTILINE)


def needs(*programs):
    """Skips the test, or the subtest, unless all of them are installed."""
    for program in programs:
        if not shutil.which(program):
            raise unittest.SkipTest(f"{program} is not installed")


class ShellTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "bin").mkdir()
        (self.folder / "bin" / "qs").symlink_to(Path(QS).resolve())
        self.environment = {name: value for name, value in os.environ.items() if name not in UNWANTED}
        self.environment.update(PATH=f"{self.folder}/bin:{os.environ['PATH']}", HOME=str(self.folder), LC_ALL="C")

    def run_program(self, *words, stdin=b"", **variables):
        return subprocess.run(words, input=stdin, cwd=self.folder, env={**self.environment, **variables},
                              capture_output=True, timeout=PATIENCE)

    def output_of(self, *words, **options):
        """What a program prints, which must succeed and have nothing to say on stderr."""
        needs(*{words[0]} - {"qs"})
        result = self.run_program(*words, **options)
        self.assertEqual((result.returncode, result.stderr), (0, b""), result.stdout)
        return result.stdout.decode()

    def bash(self, command, **variables):
        needs("bash", *OUTSIDE_PROGRAMS.findall(command))
        return self.run_program("bash", "-o", "pipefail", "-c", command, **variables)

    def check_session(self, session, **variables):
        """Types the lines that start with "$ " into one shell, which must print the others, stderr included."""
        lines = session.splitlines()
        commands = [line[2:] for line in lines if line.startswith("$ ")]
        self.assertTrue(commands)
        result = self.bash("\n".join(["exec 2>&1", *commands]), **variables)
        self.assertEqual(result.stdout.decode().splitlines(), [line for line in lines if not line.startswith("$ ")])
