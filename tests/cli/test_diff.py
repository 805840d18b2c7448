"""`diff` is silent only for equal operands, and neither it nor `explain` prints more than its input calls for."""
import base64
import json
import random
import unittest
import zlib
from urllib.parse import parse_qsl, quote

from harness import qs

SEED = 3986
PAIRS = 600
PIECES = ["a", "b", "=", "=", "&", "&", "?", "#", "/", "+", " ", "%20", "%61", "%26", "%3D", "%3F", "%2F", "%25", "%",
          "&amp;", "\\u0026", "é", "%FF", "\n", "{}", '{"a":1}', '{"a":"1"}', "[1, 2]", "https://a.example/",
          "/s%3Fq%3D1", "eyJhIjoxfQ", "eyJhIjoxfQ.eyJiIjoyfQ.c2ln", "aGVsbG8gd29ybGQ="]


def similar_texts(chance, pieces):
    first = chance.choices(pieces, k=chance.randint(0, 9))
    second = list(first)
    for _ in range(chance.randint(0, 2)):
        place = chance.randint(0, len(second))
        second[place:place + chance.randint(0, 1)] = chance.choices(pieces, k=chance.randint(0, 1))
    return "".join(first), "".join(second)


def values_by_key(query):
    values = {}
    for key, value in parse_qsl(query, keep_blank_values=True):
        values.setdefault(key, []).append(value)
    return values


def saml(xml):
    return "SAMLRequest=" + quote(base64.b64encode(zlib.compress(xml)[2:-4]), safe="")


class Diff(unittest.TestCase):
    def test_is_silent_only_for_equal_operands(self):
        chance = random.Random(SEED)
        for _ in range(PAIRS):
            start = chance.choice(["", "/p?k=", "/p?n=/i?k=", "/p#k="])
            a, b = (start + text for text in similar_texts(chance, PIECES))
            result = qs("diff", "--", a, b)
            self.assertEqual((result.returncode, bool(result.stdout), result.stderr), (a != b, a != b, b""), (a, b))
            for line in result.stdout.splitlines():
                self.assertIn(line[:2], (b"- ", b"+ ", b"~ "), (a, b))

    def test_decoded_agrees_with_python(self):
        chance = random.Random(SEED)
        for _ in range(PAIRS // 2):
            a, b = similar_texts(chance, ["a", "%61", "b", "=", "&", "&", "+", "%20", "%2B", "%26"])
            result = qs("diff", "--decoded", f"?{a}", f"?{b}")
            self.assertEqual(result.returncode, values_by_key(a) != values_by_key(b), (a, b))

    def test_a_long_key_is_not_repeated_for_each_pair_inside_it(self):
        a, b = ("k" * 20000 + "=" + quote(json.dumps([digit] * 2000)) for digit in (1, 2))
        self.assertLess(len(qs("diff", a, b).stdout), 10 * len(a))


class Explain(unittest.TestCase):
    def test_unpacks_up_to_its_limit(self):
        for size, is_shown in ((1 << 20, True), ((1 << 20) + 1, False)):
            shown = qs("explain", saml(b"<a>" + b"x" * (size - 7) + b"</a>")).stdout
            self.assertEqual((b"</a>" in shown, b"past the limit" in shown), (is_shown, not is_shown))

    def test_shows_every_element_of_a_very_long_array(self):
        shown = qs("explain", stdin=b"/p?a=[" + b"1," * 200000 + b"2]").stdout
        self.assertEqual(len(shown.splitlines()), 200003)
        self.assertTrue(shown.endswith(b" 200000 = 2\n"))


if __name__ == "__main__":
    unittest.main()
