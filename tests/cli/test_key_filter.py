"""Skipping the lines and pairs that lack a key changes no result.

`--charset` turns the key filter off, and changes nothing else in ASCII. QS_TEST_SEED picks other lines.
"""
import os
import random
import unittest

from harness import code_paths, qs

SEED = os.environ.get("QS_TEST_SEED", "1")
LINES = 6000  # far past the start of an input, where no line is skipped
PAIRS = ["q=1", "q", "q=", "%71=2", "a.q", "xq=3", "q+=4", "gclid=5", "gcl%69d", "id=6", "utm_a=7", "a=q", "b=gclid",
         "c=1,2", "d=x y", "e=%41", "f=/?q=8", "long=" + "z" * 70, "", ""]
SEPS = ["&"] * 12 + ["&amp;", "\\u0026"]
FORMS = {
    "": ["{}", "/p?{}", "https://a.example/q?{}#q=9"],
    "a title\n": ['{{"u":"/p?{}","v":"/p?a=1&b=2"}}', "see [it](/p?{}) or https://a.example/?{}.", "body {} sent",
                  '<a href="/p?{}">', '::1 - - [t] "GET /p?{} HTTP/1.1" 200 5 "https://a.example/?{}"'],
    "#Fields: c-ip cs-uri-query cs(Referer)\n": ["::1 {} https://a.example/?{}"],
}
COMMANDS = ["get q", "get --all q", "get --last -k id -k gclid", "get -k q --field url", "count q", "grep q=1",
            "grep -v gclid", "grep -k q -k id", "edit --drop q", "edit --drop gclid,utm_*,a.q", "edit --drop-trackers",
            "edit --rename q=term", "edit --replace id=7 --drop q"]


def random_line(rng, forms):
    def query():
        return rng.choice(SEPS).join(rng.choices(PAIRS, k=rng.randint(1, 6)))
    return rng.choice(forms).format(query(), query()) + "\n"


class KeyFilter(unittest.TestCase):
    def test_results_are_those_without_it(self):
        rng = random.Random(SEED)
        for head, forms in FORMS.items():
            text = (head + forms[0].format("a=1", "b=2") + "\n"
                    + "".join(random_line(rng, forms) for _ in range(LINES))).encode()
            for command in COMMANDS:
                wanted = qs(*command.split(), "--charset", "latin1", stdin=text)
                self.assertGreater(wanted.stdout.count(b"\n"), 1, (command, wanted.stderr))
                for path in code_paths():
                    with self.subTest(command, head=head, path=path, seed=SEED):
                        got = qs(*command.split(), stdin=text, simd=path)
                        self.assertEqual((got.returncode, got.stderr), (wanted.returncode, wanted.stderr))
                        for line, wanted_line in zip(got.stdout.split(b"\n"), wanted.stdout.split(b"\n")):
                            self.assertEqual(line, wanted_line)


if __name__ == "__main__":
    unittest.main()
