"""Runs the cases in cases/*.t, on every code path.

Empty lines separate the cases, and "# " starts a comment. In a case:

    $ COMMAND   is given to bash, with pipefail set
    TEXT        is a line of its stdout; a lone dot is an empty line
    ! TEXT      is part of a line of its stderr; there is one for each line, in order
    [N]         is its status, if that is not 0

To run only some files, name them in QS_CASES: "text reports".
"""
import os
import re
import unittest
from typing import NamedTuple

from harness import SOURCE, code_paths
from shell import ShellTest


class Case(NamedTuple):
    command: str
    stdout: str
    messages: list
    status: int


def read_case(command, *lines):
    assert command.startswith("$ "), command
    status = re.fullmatch(r"\[(\d+)\]", lines[-1]) if lines else None
    lines = lines[:-1] if status else lines
    stdout = "".join("\n" if line == "." else f"{line}\n" for line in lines if not line.startswith("! "))
    messages = [line[2:] for line in lines if line.startswith("! ")]
    return Case(command[2:], stdout, messages, int(status[1]) if status else 0)


def read_cases(path):
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        lines = [line for line in block.strip("\n").split("\n") if not line.startswith("# ")]
        if lines:
            yield read_case(*lines)


class Cases(ShellTest):
    def check_case(self, case, path):
        result = self.bash(case.command, QS_SIMD=path)
        stdout, stderr = (text.decode(errors="backslashreplace") for text in (result.stdout, result.stderr))
        self.assertEqual((stdout, result.returncode), (case.stdout, case.status), stderr)
        self.assertEqual(len(stderr.splitlines()), len(case.messages), stderr)
        for message, line in zip(case.messages, stderr.splitlines()):
            self.assertIn(message, line)

    def test_every_case(self):
        folder = SOURCE / "tests" / "cli" / "cases"
        files = [file for name in os.environ.get("QS_CASES", "*").split() for file in sorted(folder.glob(f"{name}.t"))]
        paths = code_paths()
        self.assertTrue(files and paths)
        for file in files:
            for case in read_cases(file):
                for path in paths:
                    with self.subTest(f"{file.name}: {case.command}", path=path):
                        self.check_case(case, path)


if __name__ == "__main__":
    unittest.main()
