"""zstd, xz and bzip2 go through their own programs. Compressed data where text should be is refused."""
import errno
import gzip
import io
import itertools
import os
import shutil
import signal
import subprocess
import tarfile
import unittest

from harness import QS, code_paths, qs
from scenarios import BLOCK, BOM, NO_SUCH_ALLOCATION, PATIENCE, FolderTest, numbered, outcome, run_faulty

PROGRAMS = [name for name in ("zstd", "xz", "bzip2") if shutil.which(name)]
LINES = 100_000
TEXT = numbered(b"a=%d\n", LINES)
VALUES = numbered(b"%d\n", LINES)


def packed(program, text):
    return subprocess.run([program, "-1"], input=text, capture_output=True, check=True).stdout


class Unpackers(FolderTest):
    def each_program(self):
        if not PROGRAMS:
            self.skipTest("needs zstd, xz or bzip2")
        return PROGRAMS

    def test_streams_are_one_at_every_read_size(self):
        for program, size in itertools.product(self.each_program(), (1, 3, 1000)):
            with self.subTest(program, size=size):
                stream = b"".join(packed(program, text) for text in (BOM + b"a=1\na=", b"", b"2\na=3"))
                self.assertEqual(outcome(run_faulty(["get", "a"], stream, FAULT_READ_SIZE=size)),
                                 (0, b"1\n2\n3\n", b""))

    def test_pipe_and_files_side_by_side(self):
        names = [self.make(program, packed(program, TEXT)) for program in self.each_program()]
        result = qs("get", "a", "-j", "4", "-f", *names, "-", *names, stdin=packed(names[0], TEXT))
        self.assertTrue(outcome(result) == (0, VALUES * (2 * len(names) + 1), b""), result.stderr)

    def test_damage_gives_whole_lines_and_costs_no_other_file(self):
        for program in self.each_program():
            good = packed(program, TEXT)
            for name, stream in (("cut", good[:-30]), ("junk", good + b"a=junk and more\n"),
                                 ("changed", good + good[:-2] + bytes([good[-2] ^ 1]) + good[-1:])):
                with self.subTest(program, damage=name):
                    result = qs("get", "a", "-f", self.make(name, stream), self.make("next", b"a=next\n"))
                    self.assertEqual(result.returncode, 4)
                    self.assertRegex(result.stderr.decode(), rf"\Aqs: {name}: the {program} data is damaged.*\n\Z")
                    *lines, last = result.stdout.splitlines(keepends=True)
                    self.assertEqual(last, b"next\n")
                    self.assertGreater(len(lines), LINES // 2)
                    self.assertTrue((VALUES * 2).startswith(b"".join(lines)))

    def test_reads_that_fail(self):
        for program in self.each_program():
            stream = packed(program, TEXT)
            for error in (errno.EINTR, errno.EAGAIN):
                self.assertTrue(outcome(run_faulty(["get", "a"], stream, FAULT_HICCUP=error)) == (0, VALUES, b""))
            for number in range(1, 6):
                result = run_faulty(["get", "a"], stream, FAULT_BAD_READ=number)
                self.assertTrue(VALUES.startswith(result.stdout))
                self.assertEqual(result.returncode, 0 if result.stdout == VALUES and not result.stderr else 4)

    def test_each_allocation_fails(self):
        stream = packed(self.each_program()[0], b"a=1\n")
        for number in itertools.count(1):
            result = run_faulty(["get", "a"], stream, FAULT_ALLOCATION=number)
            if result.returncode == NO_SUCH_ALLOCATION:
                break
            self.assertIn((result.returncode, result.stderr), ((0, b""), (4, b"qs: out of memory\n")))

    def test_missing_program_is_named(self):
        for program, start in (("zstd", b"(\xb5/\xfd"), ("xz", b"\xfd7zXZ\0"), ("bzip2", b"BZh91AY&SY")):
            result = run_faulty(["get", "a", "-f", "-", self.make("next", b"a=1")], start, PATH="/nowhere")
            self.assertEqual((result.returncode, result.stdout), (3, b"1\n"))
            self.assertIn(f"the program {program} is needed".encode(), result.stderr)

    def test_program_that_dies(self):
        os.chmod(self.make("zstd", b"#!/bin/sh\nprintf 'a=1\\na=half'; kill -9 $$\n"), 0o755)
        result = run_faulty(["get", "a"], b"(\xb5/\xfd" + TEXT, PATH=os.getcwd())
        self.assertEqual(outcome(result), (4, b"1\n", b"qs: stdin: zstd ended before it had unpacked the input\n"))

    def test_closed_stdin_and_ignored_children(self):
        def prepare():
            os.close(0)
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)

        name = self.make("packed", packed(self.each_program()[0], b"a=1\n"))
        result = subprocess.run([QS, "get", "a", "-f", name], preexec_fn=prepare, capture_output=True, timeout=PATIENCE)
        self.assertEqual(outcome(result), (0, b"1\n", b""))


class NotText(unittest.TestCase):
    def assert_refused(self, result, stdout, message):
        self.assertEqual((result.returncode, result.stderr.count(b"\n")), (3, 1), result.stderr)
        self.assertTrue(result.stdout == stdout, "wrong output")  # too long to show
        self.assertIn(message, result.stderr)

    def test_text_that_runs_into_compressed_data(self):
        for program, size in itertools.product(["gzip", *PROGRAMS], (1, 2, 5, 9, 100)):
            stream = b"a=1\n" + packed(program, b"token=secret\n") + b"\nb=2\n"
            for words, stdout in ((["redact"], b"a=1\n"), (["count"], b"1\ta\n"), (["stringify"], b"")):
                with self.subTest(program, words=words, size=size):
                    self.assert_refused(run_faulty(words, stream, FAULT_READ_SIZE=size), stdout, program.encode())

    def test_at_every_place_near_the_end_of_a_block(self):
        for path, size in itertools.product(code_paths(), range(3 * BLOCK - 11, 3 * BLOCK + 2)):
            text = TEXT + b"x" * (size - len(TEXT) - 1) + b"\n"
            result = run_faulty(["redact", "-j", "3"], text + b"BZh91AY&SY\n" + TEXT, QS_SIMD=path)
            self.assert_refused(result, text, b"bzip2")

    def test_other_odd_bytes_are_data(self):
        text = b"a\x1f\x8b\x08\n\x1f\x8b\nBZh9\n\0\nPK\n"
        for size in (1, 100):
            self.assertEqual(outcome(run_faulty(["redact"], text, FAULT_READ_SIZE=size)), (0, text, b""))

    def test_tar(self):
        for dialect in (tarfile.GNU_FORMAT, tarfile.USTAR_FORMAT, tarfile.PAX_FORMAT):
            archive = io.BytesIO()
            with tarfile.open(fileobj=archive, mode="w", format=dialect) as tar:
                tar.addfile(tarfile.TarInfo("log"))
            for stream, size in itertools.product((archive.getvalue(), gzip.compress(archive.getvalue())), (20, 999)):
                self.assert_refused(run_faulty(["redact"], stream, FAULT_READ_SIZE=size), b"", b"tar archive")


if __name__ == "__main__":
    unittest.main()
