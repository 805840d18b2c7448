"""-R reads the text files under a directory in order, and what it cannot read costs no other file."""
import gzip
import itertools
import os
import unittest
from pathlib import Path

from harness import qs
from scenarios import NO_SUCH_ALLOCATION, FolderTest, outcome, run_faulty, run_interrupted, run_unprivileged


class Folders(FolderTest):
    def make_all(self, *names):
        for name in names:
            self.make(name, f"a={name}\n".encode())
        return "".join(f"{name}\n" for name in names).encode()

    def test_order_is_that_of_the_bytes(self):
        wanted = self.make_all("d/-", "d/.env", "d/10", "d/9", "d/B", "d/a/b/c", "d/a/z", "d/a.b", "d/é", "e")
        for jobs in "17":
            self.assertEqual(outcome(qs("get", "a", "-j", jobs, "-R", "d/", "e")), (0, wanted, b""))

    def test_what_is_passed_over(self):
        self.make_all("d/.git/x", "d/.hg/x", "d/s/.svn/x", "elsewhere/x")
        for name, text in (("nul", b"a=1\n" * 5000 + b"\0"), ("zip", b"PK\3\4\na=1"), ("gz", gzip.compress(b"a=1\0"))):
            self.make(f"d/{name}", text)
        os.mkfifo("d/fifo")
        os.symlink("../elsewhere", "d/link")
        os.symlink("d", "named")
        wanted = self.make_all("d/text")
        self.assertEqual(outcome(qs("get", "a", "-R", "named")), (0, wanted, b""))
        result = qs("edit", "--drop", "b", "--check", "-R", "d")
        self.assertEqual(result.returncode, 0)
        self.assertEqual([line.split(b": ")[1] for line in result.stderr.splitlines()], [b"d/gz", b"d/nul", b"d/zip"])

    def test_empty_folder(self):
        os.mkdir("d")
        self.assertEqual(outcome(qs("get", "a", "-R", "d", stdin=b"a=1")), (1, b"", b""))

    @unittest.skipUnless(os.path.exists("/proc/self/fd"), "needs /proc")
    def test_what_may_not_be_read(self):
        wanted = self.make_all("d/a", "d/z")
        self.make_all("d/closed/x", "d/file")
        os.chmod(".", 0o755)
        for name in ("d/closed", "d/file"):
            os.chmod(name, 0)
        result = run_unprivileged("get", "a", "-R", "d")
        os.chmod("d/closed", 0o700)
        self.assertEqual((result.returncode, result.stdout), (4, wanted))
        self.assertRegex(result.stderr, rb"\Aqs: cannot read d/closed: .*\nqs: cannot read d/file: .*\n\Z")

    def test_file_that_goes_away(self):
        self.make_all("d/1", "d/2", "d/3")
        result = run_interrupted(["get", "a", "-j", "1", "-R", "d"], 1, lambda _: os.remove("d/2"))
        self.assertEqual((result.returncode, result.stdout), (4, b"d/1\nd/3\n"))

    def test_in_place_edits_each_file_once(self):
        self.make("d/s/one", b"/p\n")
        self.make("d/image", b"/p\n\0")
        self.assertEqual(outcome(qs("edit", "--add", "a=1", "-i", "-R", "d", "d/s", "d/s/one")), (0, b"", b""))
        self.assertEqual([Path(name).read_bytes() for name in ("d/s/one", "d/image")], [b"/p?a=1\n", b"/p\n\0"])

    def test_each_allocation_fails(self):
        wanted = self.make_all("d/a", "d/b/c")
        for number in itertools.count(1):
            result = run_faulty(["get", "a", "-R", "d"], FAULT_ALLOCATION=number)
            if result.returncode == NO_SUCH_ALLOCATION:
                break
            self.assertTrue(wanted.startswith(result.stdout))
            self.assertIn((result.returncode, result.stderr), ((0, b""), (4, b"qs: out of memory\n")))


if __name__ == "__main__":
    unittest.main()
