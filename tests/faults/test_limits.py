"""A record past a limit is refused and the next is read, with less memory than would hold it."""
import contextlib
import gzip
import resource
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import QS, qs
from scenarios import PATIENCE, numbered

MIB = 1 << 20
LARGEST_RECORD = 64 * MIB
DEEPEST = 64
# A sanitizer maps terabytes at start, so it cannot run under a cap.
IS_SANITIZED = any(name in Path(QS).read_bytes() for name in (b"__asan_init", b"__tsan_init"))


def run_of(unit, size):
    """Pieces that come to `size` bytes of `unit` over and over."""
    piece = unit * (MIB // len(unit))
    return [piece] * (size // len(piece)) + [piece[:size % len(piece)]]


def run_capped(words, pieces, cap):
    """Pipes the pieces to qs, which may map `cap` bytes. Returns its status, stdout and stderr."""
    def set_cap():
        if not IS_SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (cap, cap))

    with tempfile.TemporaryFile() as stdout, subprocess.Popen(
            [QS, *words], stdin=subprocess.PIPE, stdout=stdout, stderr=subprocess.PIPE, preexec_fn=set_cap) as process:
        with contextlib.suppress(BrokenPipeError):
            process.stdin.writelines(pieces)
        _, stderr = process.communicate(timeout=PATIENCE)
        stdout.seek(0)
        return process.returncode, stdout.read(), stderr


class LimitTest(unittest.TestCase):
    def assert_one_refusal(self, outcome, stdout, line, limit):
        self.assertEqual(outcome[0], 3, outcome[2])
        # assertEqual would take minutes to show how two vast outputs differ.
        self.assertTrue(outcome[1] == stdout, f"{len(outcome[1])} bytes: {outcome[1][:200]}")
        self.assertRegex(outcome[2].decode(), rf"\Aqs: line {line}: [^\n]*limit of {limit}[^\n]*\n\Z")


class Size(LimitTest):
    def test_vast_record_costs_no_other(self):
        for words, before, after, stdout in (
            (["parse"], b"a=1\nb=", b"\nc=3\n", b'{"a":"1"}\n{"c":"3"}\n'),
            (["unescape", "--oneline"], b"%41\n", b"", b"A\n"),
            (["escape", "--charset", "latin1"], b"a b\n", b"\r\nc\n", b"a%20b\nc\n"),
            (["stringify"], b"--\nb=", b"\nlost=2\n--\nc=3\n", b"\nc=3\n"),
            (["stringify"], b'{"a":1}\n{"b":"', b'"}\n{"c":3}\n', b"a=1\nc=3\n"),
            (["stringify"], b'[{"a":1},\n{"b":"', b']}\\""},{"c":3}]', b"a=1\nc=3\n"),
        ):
            with self.subTest(words, before=before):
                outcome = run_capped(words, [before, *run_of(b"x", 200 * MIB), after], cap=192 * MIB)
                self.assert_one_refusal(outcome, stdout, 2, "64 MiB")

    def test_edit_passes_a_vast_record_on(self):
        pieces = [b"b=1&a=1\0b=", *run_of(b"x", 200 * MIB), b"&a=2\0d=3&c=3"]
        outcome = run_capped(["edit", "-0", "--sort"], pieces, cap=192 * MIB)
        self.assert_one_refusal(outcome, b"a=1&b=1\0b=" + b"x" * (200 * MIB) + b"&a=2\0c=3&d=3\0", 2, "64 MiB")

    def test_gzip_bomb_of_one_line_costs_no_other(self):
        pieces = [gzip.compress(b"a=1\na="), gzip.compress(b"x" * MIB) * 256, gzip.compress(b"\na=3&token=4\n")]
        for words, stdout in (
            (["parse"], b'{"a":"1"}\n{"a":"3","token":"4"}\n'),
            (["get", "a"], b"1\n3\n"),
            (["count"], b"2\ta\n1\ttoken\n"),
            (["grep", "a"], b"a=1\na=3&token=4\n"),
            (["edit", "--drop", "token"], b"a=1\na=" + b"x" * (256 * MIB) + b"\na=3\n"),
            (["redact"], b"a=1\na=3&token=REDACTED\n"),
        ):
            for jobs in "12":
                with self.subTest(words, jobs=jobs):
                    outcome = run_capped([*words, "-j", jobs], pieces, cap=256 * MIB)
                    self.assert_one_refusal(outcome, stdout, 2, "64 MiB")

    def test_limit_is_exact(self):
        def get_from(size, line_end):
            pieces = [b"a=1&", *run_of(b"x", size - 4), line_end, b"a=2\n"]
            return run_capped(["get", "a"], pieces, cap=512 * MIB)

        for line_end in (b"\n", b"\r\n"):
            with self.subTest(line_end):
                self.assertEqual(get_from(LARGEST_RECORD, line_end), (0, b"1\n2\n", b""))
                self.assert_one_refusal(get_from(LARGEST_RECORD + 1, line_end), b"2\n", 1, "64 MiB")

    def test_lines_of_one_record_count_together(self):
        line = b"a=" + b"x" * (MIB - 2) + b"\n"
        outcome = run_capped(["stringify"], [line * 70, b"--\nb=2\n"], cap=512 * MIB)
        self.assert_one_refusal(outcome, b"b=2\n", 65, "64 MiB")

    def test_small_record_cannot_ask_for_a_vast_query(self):
        record = b'{"' + b"k" * MIB + b'":[' + b"0," * 100_000 + b"0]}\n"
        outcome = run_capped(["stringify"], [record, b'{"b":2}\n'], cap=1024 * MIB)
        self.assert_one_refusal(outcome, b"b=2\n", 1, "256 MiB")

    def test_streams_have_no_limit(self):
        count = LARGEST_RECORD // 3 + 1
        member = b'{"a":1' + b" " * 1016 + b"},"
        for words, pieces, stdout in (
            (["escape"], run_of(b"x", LARGEST_RECORD + 1), b"x" * (LARGEST_RECORD + 1) + b"\n"),
            (["unescape"], run_of(b"%41", 3 * count), b"A" * count + b"\n"),
            (["stringify"], [b"[", member * 70_000, b"{}]"], b"a=1\n" * 70_000 + b"\n"),
        ):
            with self.subTest(words):
                status, output, stderr = run_capped([*words, "-j", "4"], pieces, cap=48 * MIB)
                self.assertEqual((status, stderr), (0, b""))
                self.assertTrue(output == stdout, "wrong output")  # too long to show

    @unittest.skipIf(IS_SANITIZED, "needs a memory cap")
    def test_record_that_memory_cannot_hold(self):
        outcome = run_capped(["parse"], [b"a=1\n", *run_of(b"x", 60 * MIB)], cap=48 * MIB)
        self.assertEqual(outcome, (4, b'{"a":"1"}\n', b"qs: out of memory\n"))


@unittest.skipIf(IS_SANITIZED, "needs a memory cap")
class ManyThreads(unittest.TestCase):
    def test_they_fit_a_cap_that_one_thread_fits(self):
        for cap in (24 * MIB, 1000 * MIB):
            status, stdout, stderr = run_capped(["get", "a", "-j", "64"], run_of(b"a=1&b=2\n", 64 * MIB), cap=cap)
            self.assertEqual((status, len(stdout), stderr), (0, 16 * MIB, b""))

    def peak_memory(self, words, pieces):
        """From a file, which keeps every thread busy. A child of Python would inherit its peak."""
        with tempfile.NamedTemporaryFile() as source:
            source.writelines(pieces)
            source.flush()
            result = subprocess.run(["time", "-f", "%M", QS, *words, "-f", source.name], stdout=subprocess.DEVNULL,
                                    stderr=subprocess.PIPE, timeout=PATIENCE, check=True)
        return int(result.stderr) << 10

    @unittest.skipUnless(shutil.which("time"), "needs GNU time")
    def test_count_holds_each_row_once(self):
        pieces = [numbered(b"a=%0100d\n", 200_000)] * 10
        one, many = (self.peak_memory(["count", "a", "-j", jobs], pieces) for jobs in "18")
        self.assertLess(many, one + 8 * 5 * MIB)

    @unittest.skipUnless(shutil.which("time"), "needs GNU time")
    def test_long_records_in_flight_are_bounded(self):
        pieces = [b"a=", *run_of(b"x", 30 * MIB), b"\n"] * 16
        self.assertLess(self.peak_memory(["get", "a", "-j", "1024"], pieces), 640 * MIB)


def deep_key(levels):
    return b"a" + b"%5Ba%5D" * (levels - 1) + b"=1\n"


def deep_object(levels):
    return b'{"a":' * levels + b'"1"' + b"}" * levels + b"\n"


class Depth(LimitTest):
    DIRECTIONS = (("parse", deep_key, deep_object), ("stringify", deep_object, deep_key))

    def test_deepest_record_is_read(self):
        for command, given, wanted in self.DIRECTIONS:
            self.assertEqual(qs(command, "--nested", stdin=given(DEEPEST)).stdout, wanted(DEEPEST))

    def test_deeper_record_costs_no_other(self):
        for command, given, wanted in self.DIRECTIONS:
            for levels in (DEEPEST + 1, 1_000_000):
                with self.subTest(command, levels=levels):
                    outcome = run_capped([command, "--nested"], [given(1), given(levels), given(2)], cap=64 * MIB)
                    self.assert_one_refusal(outcome, wanted(1) + wanted(2), 2, "64 levels")


if __name__ == "__main__":
    unittest.main()
