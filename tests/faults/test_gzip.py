"""gzip input is read as its text, however it is cut. Damage gives the whole lines before it, and status 4."""
import gzip
import struct
import subprocess
import unittest
import zlib
from subprocess import PIPE

from harness import QS, qs
from scenarios import BOM, HAS_ISAL, PATIENCE, FolderTest, numbered, outcome, run_faulty


def member_with_every_field(text):
    """Its header has extra data, a name, a comment and a checksum of its own."""
    header = b"\x1f\x8b\x08\x1e\0\0\0\0\0\x03" + struct.pack("<H", 6) + b"XY\x02\0ab" + b"name\0comment\0"
    return header + struct.pack("<H", zlib.crc32(header) & 0xFFFF) + gzip.compress(text)[10:]


@unittest.skipUnless(HAS_ISAL, "built without ISA-L")
class Gzip(FolderTest):
    def test_members_are_one_stream_at_every_read_size(self):
        stream = (member_with_every_field(BOM + b"a=1\na=") + gzip.compress(b"") + gzip.compress(b"2\n", 0) +
                  member_with_every_field(b"a=3") + b"\0" * 9)
        for size in range(1, 40):
            with self.subTest(size=size):
                result = run_faulty(["get", "a"], stream, FAULT_READ_SIZE=size)
                self.assertEqual(outcome(result), (0, b"1\n2\n3\n", b""))

    def test_stream_that_is_cut_at_every_byte(self):
        values = numbered(b"%d00\n", 30)
        stream = gzip.compress(numbered(b"a=%d00\n", 30))
        for size in range(3, len(stream)):
            with self.subTest(size=size):
                readable = zlib.decompressobj(31).decompress(stream[:size]).count(b"\n")
                self.assertEqual(outcome(qs("get", "a", stdin=stream[:size])),
                                 (4, b"".join(values.splitlines(keepends=True)[:readable]),
                                  b"qs: stdin: the gzip data ends too soon\n"))

    def test_no_command_gives_half_a_record(self):
        for words, text, stdout in (
            (["escape"], b"a b\nhalf", b"a%20b\n"),
            (["unescape"], b"%41\nhalf", b"A\n"),
            (["escape", "--whole", "--charset", "latin1"], b"half", b""),
            (["edit", "--drop", "b"], b"a=1&b=2\na=half", b"a=1\n"),
            (["redact"], b"a=1\nhalf", b"a=1\n"),
            (["stringify"], b"a=1\n--\nb=2\nc=half", b"a=1\n"),
            (["stringify"], b'{"a":1}\n{"b":2', b"a=1\n"),
        ):
            with self.subTest(words, text=text):
                result = qs(*words, "-f", self.make("cut.gz", gzip.compress(text)[:-8]))
                self.assertEqual(outcome(result), (4, stdout, b"qs: cut.gz: the gzip data ends too soon\n"))

    def test_damage_costs_no_other_file(self):
        good = gzip.compress(b"a=1\n")
        for name, stream in (
            ("checksum", good[:-8] + bytes([good[-8] ^ 1]) + good[-7:]),
            ("length", good[:-1] + b"\1"),
            ("junk", good + b"a=9\n"),
            ("block", good + good[:10] + b"\7" * 20),
        ):
            with self.subTest(name):
                result = qs("get", "a", "-f", self.make(name, stream), self.make("next", b"a=2\n"))
                self.assertEqual(outcome(result), (4, b"1\n2\n", f"qs: {name}: the gzip data is damaged\n".encode()))

    def test_what_is_inside_is_checked_too(self):
        for text, hint in ((gzip.compress(b"a=1\n"), b"zcat"), ("a=1\n".encode("utf-16"), b"iconv")):
            result = qs("parse", stdin=gzip.compress(text))
            self.assertEqual((result.returncode, result.stdout), (3, b""))
            self.assertIn(hint, result.stderr)

    def test_files_side_by_side_keep_their_order(self):
        text = numbered(b"a=%d\n", 200_000)
        stream = gzip.compress(text, 1)
        names = [self.make("whole.gz", stream), self.make("cut.gz", stream[:len(stream) // 2]), "missing",
                 self.make("plain", text)] * 2
        alone = qs("get", "a", "-j", "1", "-f", *names)
        self.assertEqual((alone.returncode, alone.stderr.count(b"\n")), (4, 4))
        self.assertTrue(alone.stdout.startswith(numbered(b"%d\n", 200_000) + b"0\n1\n"))
        self.assertTrue(outcome(qs("get", "a", "-j", "7", "-f", *names)) == outcome(alone))

    def test_flushed_lines_come_before_qs_waits(self):
        packer = zlib.compressobj(wbits=31)
        with subprocess.Popen([QS, "get", "a"], bufsize=0, stdin=PIPE, stdout=PIPE) as process:
            for _ in range(3):
                process.stdin.write(packer.compress(b"a=1\n") + packer.flush(zlib.Z_SYNC_FLUSH))
                self.assertEqual(process.stdout.readline(), b"1\n")
            process.communicate(packer.flush(), timeout=PATIENCE)
        self.assertEqual(process.returncode, 0)


if __name__ == "__main__":
    unittest.main()
