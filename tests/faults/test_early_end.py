"""count on SIGINT, and grep with -l or -q, end without waiting for the rest of the input."""
import gzip
import os
import signal
import subprocess
import unittest
from subprocess import PIPE

from harness import QS, qs
from scenarios import BLOCK, PATIENCE, FolderTest, numbered, outcome, run_interrupted

TEXT = numbered(b"a=%d\n", BLOCK)
REFUSED = b"b=%\n"


def start(*words, action=signal.SIG_DFL):
    return subprocess.Popen([QS, *words], bufsize=0, stdin=PIPE, stdout=PIPE, stderr=PIPE,
                            preexec_fn=lambda: signal.signal(signal.SIGINT, action))


class Interrupt(FolderTest):
    def feed_and_interrupt(self, process, text):
        """The message about a refused line shows that all before it has been counted."""
        process.stdin.write(text)
        self.assertIn(b"hex digits", process.stderr.readline())
        process.send_signal(signal.SIGINT)

    def test_count_of_a_pipe_that_stays_open(self):
        for jobs, pack in (("1", bytes), ("4", bytes), ("2", gzip.compress)):
            with self.subTest(jobs=jobs), start("count", "--invalid", "error", "-j", jobs) as process:
                self.feed_and_interrupt(process, pack(TEXT + REFUSED + b"half=1"))
                self.assertEqual(process.wait(PATIENCE), -signal.SIGINT)
                self.assertEqual(process.stdout.read(), b"%d\ta\n" % BLOCK)
                self.assertEqual(process.stderr.read(), b"qs: interrupted, so the result is partial\n")

    def test_count_of_files(self):
        name = self.make("text", REFUSED + TEXT)
        result = run_interrupted(["count", "--invalid", "error", "-j", "1", "-f", name, "missing"], 1,
                                 lambda process: process.send_signal(signal.SIGINT),
                                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.assertEqual((result.returncode, result.stderr.count(b"\n")), (-signal.SIGINT, 2))
        self.assertEqual(result.stdout, b"%d\ta\n" % TEXT[:BLOCK - len(REFUSED)].count(b"\n"))

    def test_ignored_signal_stays_ignored(self):
        with start("count", "--invalid", "error", action=signal.SIG_IGN) as process:
            self.feed_and_interrupt(process, b"a=1\n" + REFUSED)
            self.assertEqual(process.communicate(b"a=2\n", PATIENCE), (b"2\ta\n", b""))


class Answer(FolderTest):
    def test_pipe_that_stays_open(self):
        for option, stdout in (("-q", b""), ("-l", b"(standard input)\n")):
            with self.subTest(option), start("grep", option, "q", "-j", "4") as process:
                process.stdin.write(TEXT + b"q=1\n")
                self.assertEqual((process.wait(PATIENCE), process.stdout.read()), (0, stdout))

    def test_each_file_is_named_once_and_its_later_faults_do_not_count(self):
        names = [self.make("all", TEXT + b"/p?a=1\r&b\n"), self.make("none", b"b=1"),
                 self.make("cut.gz", gzip.compress(TEXT, 1)[:-9]), self.make("last", b"a=1")]
        for jobs in "17":
            self.assertEqual(outcome(qs("grep", "-l", "a", "-j", jobs, "-f", *names)),
                             (0, b"all\ncut.gz\nlast\n", b""))

    def test_quiet_opens_no_later_file(self):
        os.mkfifo("fifo")
        self.assertEqual(outcome(qs("grep", "-q", "a", "-f", self.make("one", b"a=1"), "fifo", "missing")),
                         (0, b"", b""))


if __name__ == "__main__":
    unittest.main()
