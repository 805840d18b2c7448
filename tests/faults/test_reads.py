"""However the input is cut into reads, the result is the same."""
import unittest

from harness import code_paths
from scenarios import BLOCK, BOM, SCENARIOS, ScenarioTest, run_faulty, scenario


class Reads(ScenarioTest):
    def test_short_reads(self):
        for path in code_paths():
            for size in (1, 2, 3, 7):
                for each in SCENARIOS:
                    self.play(each, QS_SIMD=path, FAULT_READ_SIZE=size)

    def test_utf8_mark_in_pieces_is_no_data(self):
        for size in (1, 2, 4):
            for each in SCENARIOS:
                kept = BOM if each.words[0] == "edit" else b""
                self.play(each._replace(stdin=BOM + each.stdin, stdout=kept + each.stdout), FAULT_READ_SIZE=size)

    def test_start_of_a_mark_is_data(self):
        self.play(scenario("escape", "", "%EF%BB\n")._replace(stdin=BOM[:2]), FAULT_READ_SIZE=1)

    def test_utf16_mark_in_pieces_is_refused(self):
        for encoding in ("utf-16-le", "utf-16-be"):
            result = run_faulty(["parse"], "\ufeffa=1\n".encode(encoding), FAULT_READ_SIZE=1)
            self.assertEqual((result.returncode, result.stdout), (3, b""))
            self.assertIn(b"iconv", result.stderr)

    def test_lines_that_end_in_cr_alone_get_a_note(self):
        for words, stdout, has_note in (
            (["escape"], b"a%0Db%0D\n", True),
            (["stringify"], b"a%0Db%0D\n", True),
            (["escape", "--whole"], b"a%0Db%0D", False),
        ):
            result = run_faulty(words, b"a\rb\r")
            self.assertEqual((result.returncode, result.stdout, b"tr '\\r'" in result.stderr), (0, stdout, has_note))

    def test_end_of_a_full_block_at_every_byte(self):
        """With records of an odd size, each block ends at another byte of one."""
        for each in (
            scenario("escape", "é%\r\r\nab\n", "%C3%A9%25%0D\nab\n"),
            scenario("unescape", "%C3%A9%\r\n", "é%\n"),
            scenario("parse --sep '&amp;'", "a=€&amp;b=%41\r\n", '{"a":"€","b":"A"}\n'),
            scenario("get key", "a=1&%6Bey=%41\r\n", "A\n"),
            scenario("edit --drop a", "/?a=1&b=%41\r\n", "/?b=%41\r\n"),
            scenario("stringify", '{"a":"\\ud83d\\ude00","b":-1.5,"c":true}\n', "a=%F0%9F%98%80&b=-1.5&c=true\n"),
        ):
            self.assertEqual(len(each.stdin) % 2, 1, each)
            for path in code_paths():
                with self.subTest(each.command, path=path):
                    self.assert_long_output(each.words, each.stdin * BLOCK, each.stdout * BLOCK, path)

    def test_records_longer_than_a_block(self):
        count = BLOCK
        for words, stdin, stdout in (
            (["parse", "-o", "lines"], b"a=%41&&" * count, b"a=A\n" * count),
            (["get", "b"], b"a=1&" * count + b"b=" + b"%41" * count, b"A" * count + b"\n"),
            (["stringify"], b"a = $'\\n'\r\n" * count, b"&".join([b"a=%0A"] * count) + b"\n"),
            (["stringify"], b'{"a":"' + b"\\u0020x" * count + b'"}', b"a=" + b"%20x" * count + b"\n"),
        ):
            for path in code_paths():
                with self.subTest(words, path=path):
                    self.assert_long_output(words, stdin, stdout, path)

    def assert_long_output(self, words, stdin, stdout, path):
        result = run_faulty(words, stdin, QS_SIMD=path)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        self.assertEqual(result.stdout, stdout)


if __name__ == "__main__":
    unittest.main()
