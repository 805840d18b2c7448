"""The first promise: a URL is read whole, whatever blanks, quotes or other URLs it holds."""
import re
import unittest
from urllib.parse import parse_qsl

from common import Case, lines, seeded

STARTS = ["https://a.example/s?", "http://a.example:8080/?", "/s?", "?", "a.example/s?", ""]
MARKS = [" ", " ", " AND b=", "'", "'s ", '"', ",", ", ", "|", "(", ")", "[", "]", "{", "}", "<", ">", "*", "**", "~~",
         ":", "/", "=", "?", "+", "%20", "é", "日本", "。", "=https://b.example/?c=", ",/t?c="]


def make_query(rng):
    def word():
        return "".join(rng.choices("bcdfg123", k=rng.randint(1, 6)))

    def value():
        return word() + "".join(rng.choice(MARKS) + word() for _ in range(rng.randrange(4)))

    keys = rng.choices(["q", "jql", "id", "f[a]", "utm_term"], k=rng.randint(1, 4))
    return "&".join([*(f"{key}={value()}" for key in keys), "page=2"])


class Whole(Case):
    def each_start(self):
        for start in STARTS:
            rng = seeded(start)
            queries = [make_query(rng) for _ in range(300)]
            # With no address, a URL that follows a blank before any & is evidence of text.
            yield start, [query for query in queries if start or not re.match(r"[^&]* [^&]*\?", query)]

    def test_an_operand_is_one_url(self):
        for start, queries in self.each_start():
            with self.subTest(start=start):
                self.assert_same_items(self.pairs(*(start + query for query in queries)),
                                       [list(map(list, parse_qsl(query))) for query in queries])

    def test_a_line_of_a_list_is_one_url(self):
        for start, queries in self.each_start():
            with self.subTest(start=start):
                self.assert_same_items(self.pairs(text=lines(start + query for query in queries)),
                                       [list(map(list, parse_qsl(query))) for query in queries])

    def test_the_first_line_of_a_list_needs_no_other(self):
        for start, queries in self.each_start():
            for query in queries[:40]:
                with self.subTest(url=start + query):
                    self.assertEqual(self.pairs(text=start + query), [list(map(list, parse_qsl(query)))])

    def test_a_value_is_dropped_whole(self):
        for start, queries in self.each_start():
            with self.subTest(start=start):
                edited = self.output("edit", "--drop", "utm_term", text=lines(start + query for query in queries))
                kept = ([pair for pair in query.split("&") if not pair.startswith("utm_term=")] for query in queries)
                self.assert_same_items(edited.splitlines(), [start + "&".join(pairs) for pairs in kept])


if __name__ == "__main__":
    unittest.main()
