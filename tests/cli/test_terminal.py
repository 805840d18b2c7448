"""What qs does differently on a terminal."""
import re
import unittest

from shell import ShellTest
from terminal import END_OF_INPUT, on_terminal

COLOUR = re.compile(rb"\x1b\[[\d;]*m")
PRETTY = b'{\n  "a": [\n    "1",\n    "2"\n  ]\n}\n'
WAITING = b"qs: reading from the terminal; Ctrl-D ends the input\n"


class Terminal(ShellTest):
    def shown(self, command, keys=b"", **variables):
        status, screen = on_terminal(self, "bash", "-c", command, keys=keys, **variables)
        self.assertEqual(status, 0, screen)
        return screen

    def check(self, expected):
        self.assertEqual({command: self.shown(command, NO_COLOR="1").decode() for command in expected},
                         {command: f"{text}\n" for command, text in expected.items()})

    def test_json_is_pretty_and_coloured(self):
        screen = self.shown("qs parse 'a=1&a=2'")
        self.assertEqual(COLOUR.sub(b"", screen), PRETTY)
        self.assertEqual(COLOUR.findall(screen)[-1], b"\x1b[0m")

    def test_no_color_counts_unless_empty(self):
        self.assertEqual(self.shown("qs parse 'a=1&a=2'", NO_COLOR="1"), PRETTY)
        self.assertRegex(self.shown("qs parse 'a=1&a=2'", NO_COLOR=""), COLOUR)

    def test_only_pretty_on_the_terminal_is_coloured(self):
        self.assertEqual(self.shown("qs parse -o pretty 'a=1&a=2' | cat"), PRETTY)
        self.assertEqual(self.shown("qs parse a=1 | cat"), b'{"a":"1"}\n')
        self.assertEqual(self.shown("qs parse -o json a=1"), b'{"a":"1"}\n')

    def test_every_command_quotes_controls(self):
        self.check({
            "qs unescape a%1Bb": r"$'a\x1Bb'",
            "echo a%1Bb | qs unescape": r"$'a\x1Bb'",
            r"printf 'a\033b' | qs escape --safe $'\e'": r"$'a\x1Bb'",
            "qs get a a=%0D%27": r"$'\r\''",
            "qs get -k a -k b 'a=%07&b=2'": "a        b\n$'\\x07'  2",
            "qs parse -o lines %1B=%C2%9B": r"$'\x1B'=$'\xC2\x9B'",
            r"qs stringify --verbatim $'a=\e'": r"$'a=\x1B'",
            r"qs edit --drop b $'/\e?a=1&b=2'": r"$'/\x1B?a=1'",
        })

    def test_get_aligns_columns_unless_its_input_could_keep_it_waiting(self):
        (self.folder / "urls").write_text("q=日本語&n=1\nn=22\nq=a\n")
        self.check({
            "qs get -k q -k n -f urls": "q       n\n日本語  1\n        22\na",
            f"qs get -k q -k n q={'x' * 50}'&n=1' 'q=a&n=2'": f"q{' ' * 41}n\n{'x' * 50}  1\na{' ' * 41}2",
            "qs get -k q -k n < urls": "日本語\t1\n\t22\na\t",
            "qs get -k q -k n -f <(cat urls)": "日本語\t1\n\t22\na\t",
            "qs get -k q -k n -o tsv 'q=1&n=2'": "1\t2",
            "qs get -k q q=1": "1",
            "qs get -k q -k n z=1; echo $?": "1",
        })

    def test_count_shows_an_empty_value(self):
        self.assertRegex(self.shown("qs count q q= q= q=a", NO_COLOR="1"), rb"\n +2  \(empty\) +66.7%")

    def test_in_place_says_what_it_changed(self):
        self.check({"echo '/?a=1' | tee one > two; echo /p > three; qs edit --drop a -i one two three":
                    "qs: changed 2 values in 2 files"})

    def test_c1_controls_and_bad_bytes_are_quoted(self):
        self.check({
            "qs unescape %C2%9B": r"$'\xC2\x9B'",
            "qs unescape %7F": r"$'\x7F'",
            "qs unescape %C3%A9%FF": r"$'é\xFF'",
        })

    def test_bidirectional_controls_are_quoted_or_escaped(self):
        self.check({
            "qs unescape a%E2%80%AAb%E2%80%AE": r"$'a\xE2\x80\xAAb\xE2\x80\xAE'",
            "qs get a a=%E2%81%A6%E2%81%A9": r"$'\xE2\x81\xA6\xE2\x81\xA9'",
            "qs parse -o json %E2%80%AE=%E2%81%A7%E2%82%AC": r'{"\u202e":"\u2067€"}',
            "qs unescape %E2%80%A9%E2%80%AF%E2%81%A5%E2%81%AA": "\u2029\u202f\u2065\u206a",
        })

    def test_text_is_not_quoted(self):
        self.check({"qs unescape 'a%0Ab%09%C3%A9%5C%27'": "a\nb\té\\'"})

    def test_json_escapes_del_and_c1_too(self):
        self.check({
            "qs parse -o json %7F=%C2%9B%1B%FF": r'{"\u007f":"\u009b\u001b%FF"}',
            "qs parse -o pairs a=%C2%80": r'[["a","\u0080"]]',
            "qs parse --nested -o json 'a[%C2%85]=1'": r'{"a":{"\u0085":"1"}}',
            "qs parse a=%7F%C2%9B | cat": '{"a":"\x7f\x9b"}',
        })

    def test_messages_hold_no_controls(self):
        for command in (r"qs $'\e[2J'", r"qs parse -o $'\e[2J'", r"""qs stringify '{"\u001b[2J":{"a":1}}'"""):
            self.assertIn(rb"$'\x1B[2J'", self.shown(f"! {command}"))

    def test_says_when_it_waits_for_typing(self):
        for command, result in (("escape", b"a%3D1"), ("get a", b"1"), ("stringify", b"a=1"), ("edit", b"a=1")):
            self.assertEqual(self.shown(f"qs {command}", keys=b"a=1\n" + END_OF_INPUT), WAITING + result + b"\n")

    def test_the_note_is_on_stderr_and_only_for_a_terminal(self):
        self.assertEqual(self.shown("qs escape 2> /dev/null", keys=b"a\n" + END_OF_INPUT), b"a\n")
        self.assertEqual(self.shown("echo a | qs escape; qs escape b"), b"a\nb\n")

    def test_explain_wraps_a_long_value_and_cuts_nothing(self):
        _, screen = on_terminal(self, "qs", "explain", f"/p?a={'x' * 30}&b=%1B", size=(24, 24))
        self.assertRegex(screen, COLOUR)
        self.assertEqual(COLOUR.sub(b"", screen).decode(),
                         f"/p\n├─ a = {'x' * 17}\n│     {'x' * 13}\n└─ b = $'\\x1B'\n")

    def test_a_base_alone_does_not_wait_for_typing(self):
        self.check({"qs stringify /s": "/s"})

    def test_a_guess_that_finds_or_changes_nothing_gets_advice(self):
        for guess, advice in (("get host", b"--field host"), ("grep shoes", b"'*=*TEXT*'"), ("edit", b"--set")):
            self.assertIn(advice, self.shown(f"qs {guess} 'https://a.example/?q=shoes'; true"))

    def test_a_refusal_appears_in_its_place(self):
        screen = self.shown(r"printf 'a\n%%\nb\n' | qs unescape --invalid error; test $? = 3")
        self.assertEqual(screen, b"a\nqs: line 2: a % is not followed by two hex digits\nb\n")


if __name__ == "__main__":
    unittest.main()
