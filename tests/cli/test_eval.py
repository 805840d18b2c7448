"""A shell that evaluates `-o sh` gets every value back exactly, and runs nothing."""
import random
import re
import unittest
from urllib.parse import quote_from_bytes

from harness import code_paths
from shell import ShellTest, needs

SEED = 3986
PIECES = [b"'", b"'\\''", b'"', b"\\", b"\n", b"\r", b" ", b"$(touch ran)", b"`touch ran`", b";touch ran;", b"${x}",
          b"$'", b"!", b"*", b"~", b"=", b"a", b"a_2", b"_", b"-", "é".encode(), b"long" * 20]


def random_text(chance, most_pieces):
    return b"".join(chance.choice(PIECES) if chance.random() < 0.7 else bytes([chance.randrange(1, 256)])
                    for _ in range(chance.randint(0, most_pieces)))


class Eval(ShellTest):
    def check_round_trip(self, shell):
        needs(shell)
        chance = random.Random(SEED)
        # Short keys often clash, once they are made into names.
        pairs = [(random_text(chance, 2), random_text(chance, 12)) for _ in range(1500)]
        query = "&".join("=".join(map(quote_from_bytes, pair)) for pair in pairs).encode()
        for path in code_paths():
            # No piece holds QS_, so only an assignment starts a line with it.
            assignments = self.run_program("qs", "parse", "-o", "sh", stdin=query, QS_SIMD=path).stdout
            names = re.findall(rb"^(QS_\w*)=", assignments, re.MULTILINE)
            (self.folder / "assignments").write_bytes(assignments)
            script = b'eval "$(cat assignments)"\n' + b"".join(b'printf "%%s\\0" "$%s"\n' % name for name in names)
            result = self.run_program(shell, stdin=script)
            self.assertEqual(result.stderr, b"")
            self.assertEqual(result.stdout.split(b"\0")[:-1], [value for _, value in pairs])
            self.assertFalse((self.folder / "ran").exists())

    def test_dash(self):
        self.check_round_trip("dash")

    def test_bash(self):
        self.check_round_trip("bash")


if __name__ == "__main__":
    unittest.main()
