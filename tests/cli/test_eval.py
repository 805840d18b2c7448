"""A shell that evaluates `-o sh` gets every value back exactly, and runs nothing."""
import random
import re
import unittest
from urllib.parse import quote_from_bytes

from harness import code_paths
from shell import ShellTest, needs
from terminal import on_terminal

SEED = 3986
PIECES = [b"'", b"'\\''", b'"', b"\\", b"\n", b"\r", b" ", b"$(touch ran)", b"`touch ran`", b";touch ran;", b"${x}",
          b"$'", b"!", b"*", b"~", b"=", b"a", b"a_2", b"_", b"-", "é".encode(), b"long" * 20,
          b"%s", b")", b"#", b"7", b"\x01", b"\x1b[2J", b"\x7f", "\x9b".encode(), "\u202e".encode()]
SHELLS = [["dash"], ["bash"], ["zsh"], ["ksh"], ["mksh"], ["busybox", "sh"]]
HARMFUL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def random_text(chance, most_pieces):
    return b"".join(chance.choice(PIECES) if chance.random() < 0.7 else bytes([chance.randrange(1, 256)])
                    for _ in range(chance.randint(0, most_pieces)))


def random_pairs():
    chance = random.Random(SEED)
    # Short keys often clash, once they are made into names.
    return [(random_text(chance, 2), random_text(chance, 12)) for _ in range(600)]


class Eval(ShellTest):
    def check_values(self, assignments, pairs):
        # No piece holds QS_, so only an assignment starts a line with it.
        names = re.findall(rb"^(QS_\w*)=", assignments, re.MULTILINE)
        (self.folder / "assignments").write_bytes(assignments)
        script = b'eval "$(cat assignments)"\n' + b"".join(b'printf "%%s\\0" "$%s"\n' % name for name in names)
        for shell in SHELLS:
            with self.subTest(shell=shell):
                needs(shell[0])
                result = self.run_program(*shell, stdin=script)
                self.assertEqual(result.stderr, b"")
                self.assertEqual(result.stdout.split(b"\0")[:-1], [value for _, value in pairs])
                self.assertFalse((self.folder / "ran").exists())

    def write_query(self, pairs):
        (self.folder / "query").write_text("&".join("=".join(map(quote_from_bytes, pair)) for pair in pairs))

    def shown(self, pairs):
        self.write_query(pairs)
        status, screen = on_terminal(self, "sh", "-c", "qs parse -o sh < query")
        self.assertEqual(status, 0)
        return screen

    def test_through_a_pipe(self):
        pairs = random_pairs()
        self.write_query(pairs)
        for path in code_paths():
            self.check_values(self.run_program("sh", "-c", "qs parse -o sh < query", QS_SIMD=path).stdout, pairs)

    def test_captured_from_a_terminal(self):
        pairs = random_pairs()
        screen = self.shown(pairs)
        self.assertNotRegex(screen.decode(), HARMFUL)
        self.check_values(screen, pairs)

    def test_form_on_a_terminal(self):
        self.assertEqual(self.shown([(b"a", b"it's"), (b"b", b"-\x1b'5%\n")]),
                         b"QS_a='it'\\''s'\n" + rb"""QS_b="$(printf '\055\033\0475%%')"'""" + b"\n'\n")


if __name__ == "__main__":
    unittest.main()
