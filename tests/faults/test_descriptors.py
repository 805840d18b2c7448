"""Stdin and stdout that are slow, full, closed or broken give the right result, or say what failed."""
import errno
import os
import select
import signal
import subprocess
import unittest
from subprocess import PIPE

from harness import QS
from scenarios import PATIENCE, SCENARIOS, ScenarioTest, run_faulty, scenario

GOOD_SCENARIOS = [each for each in SCENARIOS if not each.stderr]


def complaint(action, error):
    return f"qs: cannot {action}: {os.strerror(error)}\n".encode()


def run(words, **options):
    return subprocess.run([QS, *words], stderr=PIPE, timeout=PATIENCE, **options)


def read_up_to(pipe, size):
    """Gives less than `size` if the pipe is closed, or nothing comes."""
    text = b""
    while len(text) < size and select.select([pipe], [], [], PATIENCE)[0]:
        piece = os.read(pipe.fileno(), size - len(text))
        if not piece:
            break
        text += piece
    return text


def fill(descriptor):
    """Writes to a non-blocking pipe until it is full, and returns what it wrote."""
    text = b""
    try:
        while True:
            text += b"." * os.write(descriptor, b"." * select.PIPE_BUF)
    except BlockingIOError:
        return text


class Delays(ScenarioTest):
    def test_short_writes(self):
        for each in SCENARIOS:
            self.play(each, FAULT_WRITE_SIZE=3)

    def test_calls_that_must_be_tried_again(self):
        for error in (errno.EINTR, errno.EAGAIN):
            for each in SCENARIOS:
                self.play(each, FAULT_HICCUP=error, FAULT_READ_SIZE=5, FAULT_WRITE_SIZE=5)

    def converse(self, each, **options):
        """Sends the scenario's input again only when its result has come."""
        with self.subTest(each), subprocess.Popen([QS, *each.words], bufsize=0, stdin=PIPE, stdout=PIPE,
                                                  **options) as process:
            for _ in range(3):
                process.stdin.write(each.stdin)
                self.assertEqual(read_up_to(process.stdout, len(each.stdout)), each.stdout)
            process.communicate(timeout=PATIENCE)
            self.assertEqual(process.returncode, 0)

    def test_results_come_before_qs_waits(self):
        for each in (
            scenario("escape", "a b\n", "a%20b\n"),
            scenario("unescape", "%41%\n", "A%\n"),
            scenario("unescape --oneline -0", "%41\0", "A\0"),
            scenario("parse", "\n", "{}\n"),
            scenario("get a", "a=1\r\n", "1\n"),
            scenario("edit --drop a", "/?a=1\n", "/\n"),
            scenario("stringify", "a=1\n--\n", "a=1\n"),
            scenario("stringify", '{"a":1}', "a=1\n"),
        ):
            self.converse(each)

    def test_non_blocking_stdin(self):
        for each in (scenario("parse", "a=1\n", '{"a":"1"}\n'), scenario("stringify", '{"a":1}\n', "a=1\n")):
            self.converse(each, preexec_fn=lambda: os.set_blocking(0, False))

    def test_non_blocking_stdout_and_stderr_that_are_full(self):
        reader, writer = os.pipe()
        os.set_blocking(writer, False)
        filling = fill(writer)
        value = "x" * 100_000
        with open(reader, "rb") as pipe, subprocess.Popen([QS, "get", "--invalid=error", "a", "%", "a=" + value],
                                                          stdout=writer, stderr=writer) as process:
            os.close(writer)
            text = pipe.read()
        self.assertEqual(process.returncode, 3)
        self.assertEqual(text, filling + f"qs: argument 1: a % is not followed by two hex digits\n{value}\n".encode())


class Failures(unittest.TestCase):
    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_full_disk(self):
        for each in [*GOOD_SCENARIOS, scenario("--version", "", ""), scenario("parse --help", "", "")]:
            with self.subTest(each.command), open("/dev/full", "wb") as full:
                result = run(each.words, input=each.stdin, stdout=full)
                self.assertEqual((result.returncode, result.stderr), (4, complaint("write to stdout", errno.ENOSPC)))

    def test_full_disk_that_only_close_reports(self):
        result = run_faulty(["parse"], b"a=1\n", FAULT_CLOSE=errno.ENOSPC)
        self.assertEqual((result.returncode, result.stderr), (4, complaint("write to stdout", errno.ENOSPC)))

    def test_closed_pipe_ends_qs_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for ignores_signal in (False, True):  # as Python does, unless it restores the signals
            for each in GOOD_SCENARIOS:
                with self.subTest(each.command, ignores_signal=ignores_signal):
                    result = run(each.words, input=each.stdin, stdout=writer, restore_signals=not ignores_signal)
                    self.assertEqual((result.returncode, result.stderr), (-signal.SIGPIPE, b""))

    def test_closed_stdout(self):
        result = run(["parse", "a=1"], preexec_fn=lambda: os.close(1))
        self.assertEqual((result.returncode, result.stderr), (4, complaint("write to stdout", errno.EBADF)))

    def test_unreadable_stdin(self):
        for command in ("escape", "parse", "stringify"):
            with self.subTest(command), open(os.devnull, "wb") as write_only:
                result = run([command], stdin=write_only, stdout=PIPE)
                self.assertEqual((result.returncode, result.stdout, result.stderr),
                                 (4, b"", complaint("read stdin", errno.EBADF)))


if __name__ == "__main__":
    unittest.main()
