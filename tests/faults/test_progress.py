"""Long work on files shows its progress on a terminal, and leaves no trace of it."""
import contextlib
import os
import pty
import re
import subprocess
import unittest

from scenarios import BLOCK, FAULTY_QS, PATIENCE, FolderTest, outcome, run_faulty, with_faults

TEXT = b"a=1\n" * (BLOCK // 2)


def shown_by(*words, **faults):
    keyboard, device = pty.openpty()
    subprocess.run([FAULTY_QS, *words], stdout=device, stderr=device, env=with_faults(faults), timeout=PATIENCE)
    os.close(device)
    shown = b""
    with open(keyboard, "rb", buffering=0) as screen, contextlib.suppress(OSError):  # at the end, on Linux
        while piece := screen.read(1 << 16):
            shown += piece
    return shown.decode()


def as_it_ends_up(line):
    left = ""
    for piece in line.split("\r"):
        left = piece + left[len(piece):]
    return left.rstrip()


class Progress(FolderTest):
    def test_long_work(self):
        shown = shown_by("grep", "-c", "a", "-f", self.make("one", TEXT), self.make("two", TEXT), "gone", FAULT_TICK=2)
        self.assertEqual(list(dict.fromkeys(re.findall(r"(\d+)% of 1.0 MB, file (\d) of 3", shown))),
                         [("25", "1"), ("50", "1"), ("75", "2"), ("100", "2")])
        self.assertEqual([as_it_ends_up(line) for line in shown.split("\n")],
                         ["qs: cannot read gone: No such file or directory", str(BLOCK), ""])

    def test_output_does_not_mix_with_it(self):
        shown = shown_by("get", "b", "-f", self.make("one", TEXT + b"b=x\n" + TEXT), FAULT_TICK=2)
        self.assertIn("%", shown)
        self.assertEqual([as_it_ends_up(line) for line in shown.split("\n")], ["x", ""])

    def test_not_without_a_terminal(self):
        self.assertEqual(outcome(run_faulty(["get", "b"], TEXT, FAULT_TICK=2)), (1, b"", b""))


if __name__ == "__main__":
    unittest.main()
