"""Whatever goes wrong under -i, the file is the old one or the new one, whole, and nothing lies beside it."""
import errno
import fcntl
import gzip
import itertools
import os
import signal
import struct
import unittest
from pathlib import Path

from harness import qs
from scenarios import (BLOCK, BOM, NO_SUCH_ALLOCATION, NOBODY, FolderTest, numbered, run_faulty, run_interrupted,
                       run_unprivileged)

EDIT = ["edit", "--drop", "b", "-i"]

# The first change comes after some blocks, and more blocks follow it.
UNCHANGED = BOM + numbered(b"/p?a=%d\r\n", BLOCK // 4)
OLD = UNCHANGED + numbered(b"/p?a=%d&b=2\n", BLOCK // 2) + b"/p?b=1&c"
NEW = UNCHANGED + numbered(b"/p?a=%d\n", BLOCK // 2) + b"/p?c"


class InPlace(FolderTest):
    def setUp(self):
        super().setUp()
        self.make("urls", OLD)

    def assert_folder(self, text):
        self.assertEqual(os.listdir(), ["urls"])
        self.assertTrue(Path("urls").read_bytes() == text, "wrong text")  # too long to show

    def assert_left(self, result, status, message, text=OLD):
        self.assertEqual((result.returncode, result.stdout), (status, b""), result.stderr)
        self.assertIn(message, result.stderr.decode())
        self.assert_folder(text)

    def test_any_number_of_threads(self):
        for jobs in "17":
            result = qs(*EDIT, "-j", jobs, self.make("urls", OLD), "urls")
            self.assertEqual((result.returncode, result.stdout, result.stderr), (0, b"", b""))
            self.assert_folder(NEW)

    def test_calls_that_fail(self):
        for fault, error in (("FAULT_SYNC", errno.EIO), ("FAULT_RENAME", errno.EACCES), ("FAULT_CLOSE", errno.EDQUOT)):
            with self.subTest(fault):
                result = run_faulty([*EDIT, "urls"], **{fault: error})
                self.assert_left(result, 4, f"cannot replace urls: {os.strerror(error)}; it is left as it was")

    def test_directory_is_synced_after_the_rename(self):
        message = f"qs: cannot sync the directory of urls: {os.strerror(errno.EIO)}; the file is changed, but"
        result = run_faulty([*EDIT, "urls"], FAULT_DIR_SYNC=errno.EIO)
        self.assert_left(result, 4, message, NEW)

    def test_file_system_that_cannot_sync_a_directory(self):
        result = run_faulty([*EDIT, "urls"], FAULT_DIR_SYNC=errno.EINVAL)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        self.assert_folder(NEW)

    def test_each_read_and_write_fails(self):
        for fault, error in (("FAULT_BAD_READ", errno.EIO), ("FAULT_BAD_WRITE", errno.ENOSPC)):
            self.make("urls", OLD)
            for number in itertools.count(1):
                result = run_faulty([*EDIT, "-j", "3", "urls"], **{fault: number})
                if result.returncode == 0:
                    break
                self.assert_left(result, 4, os.strerror(error))
            self.assertGreater(number, 3)
            self.assert_folder(NEW)

    def test_each_allocation_fails(self):
        for number in itertools.count(1):
            result = run_faulty([*EDIT, "-j", "1", self.make("urls", OLD)], FAULT_ALLOCATION=number)
            if result.returncode == NO_SUCH_ALLOCATION:
                break
            self.assertIn(result.returncode, (0, 4))
            self.assert_folder(NEW if result.returncode == 0 else OLD)

    def test_signals(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2, signal.SIGPROF,
                       signal.NSIG - 1):
            def send(process):
                self.assertEqual(len(os.listdir()), 2)
                process.send_signal(number)

            with self.subTest(number):
                result = run_interrupted([*EDIT, "-j", "1", "urls"], 2, send,
                                         preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
                self.assert_left(result, -number, "")

    def test_ignored_signal_stays_ignored(self):
        result = run_interrupted([*EDIT, "urls"], 2, lambda process: process.send_signal(signal.SIGHUP),
                                 preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        self.assertEqual(result.returncode, 0)
        self.assert_folder(NEW)

    def test_kill_leaves_the_old_file_and_a_private_copy(self):
        run_interrupted([*EDIT, "urls"], 2, lambda process: process.kill())
        temporary, = Path().glob(".qs-*")
        self.assertEqual(temporary.stat().st_mode & 0o777, 0o600)
        temporary.unlink()
        self.assert_folder(OLD)

    def test_file_that_changes_meanwhile(self):
        def append(_):
            with open("urls", "ab") as log:
                log.write(b"=3\n")

        for change, text in (
            (append, OLD + b"=3\n"),
            (lambda _: os.truncate("urls", 5), OLD[:5]),
            (lambda _: os.rename(self.make("other", OLD), "urls"), OLD),
        ):
            with self.subTest(size=len(text)):
                result = run_interrupted([*EDIT, "-j", "1", self.make("urls", OLD)], 2, change)
                self.assert_left(result, 3, "urls: the file changed while it was read", text)

    def test_files_that_are_refused(self):
        for text, message in (
            (OLD + b"\n/p?a=1\r&b=2\n", "urls: a record was refused; it is left as it was"),
            (gzip.compress(OLD, 1), "compressed with gzip"),
            ("/p?b=1\n".encode("utf-16"), "UTF-16"),
            (OLD + b"\n" + gzip.compress(b"b=1"), "runs into data that is compressed with gzip"),
            (OLD + b"\n\0", "holds NUL bytes"),
            (OLD + b"\n/p?b=\0", "holds NUL bytes"),
        ):
            with self.subTest(message):
                self.assert_left(qs(*EDIT, self.make("urls", text)), 3, message, text)

    def test_file_that_is_named_again_is_edited_once(self):
        os.symlink(self.make("one", b"/p\n"), "link")
        self.assertEqual(qs("edit", "--add", "a=1", "-i", "one", "link", "./one", "one").returncode, 0)
        self.assertEqual(Path("one").read_bytes(), b"/p?a=1\n")

    def test_file_that_is_open_for_writing(self):
        try:
            with open("urls", "rb") as reader:
                fcntl.fcntl(reader, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except (AttributeError, OSError):
            self.skipTest("needs leases")
        with open("urls", "ab"):
            self.assert_left(qs(*EDIT, "urls"), 3, "open for writing")
        writers = []
        result = run_interrupted([*EDIT, "urls"], 2, lambda _: writers.append(open("urls", "ab")))
        writers[0].close()
        self.assert_left(result, 3, "open for writing")
        with open("urls", "rb"):
            self.assertEqual(qs(*EDIT, "urls").returncode, 0)

    def test_hard_link_and_fifo_cost_no_other_file(self):
        os.link(self.make("one", b"b=1\n"), "two")
        os.mkfifo("fifo")
        result = qs(*EDIT, "one", "fifo", "urls")
        self.assertEqual(result.returncode, 3)
        self.assertRegex(result.stderr, rb"one: .*hard links.*\n.*fifo: .*not a regular file")
        self.assertEqual(Path("one").read_bytes(), b"b=1\n")
        self.assertTrue(Path("urls").read_bytes() == NEW)

    @unittest.skipUnless(os.geteuid() == 0, "needs root")
    def test_owner_and_mode_are_kept(self):
        os.chown("urls", 1234, 5678)
        os.chmod("urls", 0o2751)
        qs(*EDIT, "urls")
        self.assert_folder(NEW)
        status = os.stat("urls")
        self.assertEqual((status.st_uid, status.st_gid, status.st_mode & 0o7777), (1234, 5678, 0o2751))

    def test_attributes_of_a_read_only_file_are_kept(self):
        """Its access control list lets user 1234 read, and not the group, though the mode is 440."""
        anyone = 0xFFFFFFFF
        entries = ((1, 4, anyone), (2, 4, 1234), (4, 0, anyone), (16, 4, anyone), (32, 0, anyone))
        access_list = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
        attributes = {"user.a": b"1", "system.posix_acl_access": access_list, "user.z": b"2"}
        try:
            os.setxattr("urls", "system.posix_acl_access", access_list)
            os.chmod("urls", 0o640)
            for name in ("user.a", "user.z", "system.posix_acl_access"):
                os.setxattr("urls", name, attributes[name])
        except (AttributeError, OSError):
            self.skipTest("needs extended attributes")
        for name in (".", "urls") if os.geteuid() == 0 else ():
            os.chown(name, NOBODY, NOBODY)
        self.assertEqual(run_unprivileged(*EDIT, "urls").stderr, b"")
        self.assert_folder(NEW)
        self.assertEqual({name: os.getxattr("urls", name) for name in attributes}, attributes)


if __name__ == "__main__":
    unittest.main()
