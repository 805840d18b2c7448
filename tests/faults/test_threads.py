"""Threads change no result, whether they start or not, and need no more descriptors for more files."""
import errno
import os
import resource
import subprocess
import unittest
from pathlib import Path

from harness import QS, qs
from scenarios import BLOCK, PATIENCE, FolderTest, numbered, run_faulty, run_interrupted

LINES = 3 * BLOCK // 2
TEXT = numbered(b"a=%d&b=2\n", LINES)
VALUES = numbered(b"%d\n", LINES)


class Threads(FolderTest):
    def assert_output(self, result, stdout):
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        self.assertTrue(result.stdout == stdout, "wrong output")  # too long to show

    def test_threads_that_cannot_start(self):
        self.assert_output(run_faulty(["get", "a", "-j", "4"], TEXT, FAULT_THREAD=errno.EAGAIN), VALUES)

    def test_pipe_between_files(self):
        name = self.make("text", TEXT)
        self.assert_output(qs("get", "a", "-j", "4", "-f", name, "-", name, stdin=TEXT), VALUES * 3)

    @unittest.skipUnless(os.path.exists("/proc/self/task"), "needs /proc")
    def test_only_a_large_input_starts_threads(self):
        for text, write_number, wanted in ((TEXT[:BLOCK], 1, {1}), (TEXT, 12, {2, 3})):
            counts = []
            run_interrupted(["get", "a", "-j", "2", "-f", self.make("text", text)], write_number,
                            lambda process: counts.append(len(os.listdir(f"/proc/{process.pid}/task"))))
            self.assertIn(counts[0], wanted)  # ThreadSanitizer adds one

    @unittest.skipUnless(os.path.exists("/proc/self/task") and len(os.sched_getaffinity(0)) > 1, "needs two CPUs")
    def test_quota_of_a_container_bounds_the_default(self):
        for number, (groups, files, is_bounded) in enumerate((
            (b"0::/a/b\n", {"a/cpu.max": b"50000 100000\n", "a/b/cpu.max": b"max 100000\n"}, True),
            (b"0::/\n", {"cpu.max": b"100000 100000\n"}, True),
            (b"0::/\n", {"cpu.max": b"150000 100000\n"}, False),
            (b"2:cpu,cpuacct:/docker/1\n", {"cpu/cpu.cfs_quota_us": b"10\n", "cpu/cpu.cfs_period_us": b"10\n"}, True),
            (b"2:cpu,cpuacct:/\n", {"cpu/cpu.cfs_quota_us": b"-1\n", "cpu/cpu.cfs_period_us": b"10\n"}, False),
        )):
            self.make(f"{number}/proc/self/cgroup", groups)
            for name, text in files.items():
                self.make(f"{number}/sys/fs/cgroup/{name}", text)
            counts = []
            run_interrupted(["get", "a", "-f", self.make("text", TEXT)], 12,
                            lambda process: counts.append(len(os.listdir(f"/proc/{process.pid}/task"))),
                            faults={"FAULT_ROOT": number})
            self.assertEqual(counts[0] == 1, is_bounded, files)

    def test_counts_that_threads_share(self):
        name = self.make("text", TEXT * 2)
        for words, stdout in (
            (["a", "--top", "2"], b"2\t0\n2\t1\n"),
            (["--distinct"], b"%d\ta\t%d\t0\n%d\tb\t1\t2\n" % (2 * LINES, LINES, 2 * LINES)),
        ):
            self.assert_output(qs("count", *words, "-j", "64", "-f", name), stdout)

    def test_long_records_lose_no_count(self):
        name = self.make("text", (TEXT + b"b=" + b"x" * (5 << 20) + b"\n") * 2)
        self.assert_output(qs("count", "-j", "3", "-f", name), b"%d\tb\n%d\ta\n" % (2 * LINES + 2, 2 * LINES))

    def test_stdin_is_read_from_its_offset_to_its_end(self):
        with open(self.make("text", b"a=skipped\n" + TEXT), "rb", buffering=0) as source:
            source.seek(10)
            result = subprocess.run([QS, "get", "a", "-j", "4"], stdin=source, capture_output=True, timeout=PATIENCE)
            self.assertEqual(source.read(), b"")
        self.assert_output(result, VALUES)

    def test_file_that_grows_is_read_to_its_new_end(self):
        def append(_):
            with open("text", "ab") as log:
                log.write(TEXT)

        result = run_interrupted(["get", "a", "-j", "2", "-f", self.make("text", TEXT)], 1, append)
        self.assert_output(result, VALUES * 2)

    def test_file_that_shrinks_gives_whole_lines_and_a_message(self):
        size = 10 * BLOCK + 5
        result = run_interrupted(["get", "a", "-j", "2", "-f", self.make("text", TEXT)], 1,
                                 lambda _: os.truncate("text", size))
        self.assertEqual((result.returncode, result.stderr),
                         (4, b"qs: text: the file was truncated while it was read\n"))
        self.assertTrue(result.stdout == numbered(b"%d\n", Path("text").read_bytes().count(b"\n")))

    def test_many_files_after_a_slow_one(self):
        names = [self.make("long", b"a=1&" + b"x" * (20 << 20))]
        names += [self.make(str(number), b"a=%d" % number) for number in range(500)]
        result = subprocess.run([QS, "get", "a", "-j", "4", "-f", *names], capture_output=True, timeout=PATIENCE,
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (20, 20)))
        self.assert_output(result, b"1\n" + numbered(b"%d\n", 500))


if __name__ == "__main__":
    unittest.main()
