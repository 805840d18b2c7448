"""The second promise: every command sees the pairs that parse sees."""
import json
import re
import unittest
from collections import Counter

from carriers import CARRIERS, make_link
from common import Case, lines, seeded


def document(carrier, urls):
    return carrier.head + lines(map(carrier.write, urls))


def samples():
    for carrier in CARRIERS:
        rng = seeded(carrier.name)
        links = [make_link(rng, carrier.raw) for _ in range(150)]
        yield carrier, links, document(carrier, (link.text() for link in links))


SAMPLES = list(samples())


def for_each_carrier(check):
    def test(self):
        for carrier, links, text in SAMPLES:
            with self.subTest(carrier.name):
                check(self, carrier, links, text)
    return test


class Agreement(Case):
    @for_each_carrier
    def test_parse_sees_the_pairs_that_were_written(self, carrier, links, text):
        self.assert_same_items(self.pairs(text=text), [link.decoded() for link in links])

    @for_each_carrier
    def test_get_sees_them(self, carrier, links, text):
        for key in ("q", "utm_source", "f[size]"):
            self.assert_same_items([row[key] for row in self.rows("get", "--all", key, "-o", "json", text=text)],
                                   [value for link in links for name, value in link.decoded() if name == key])

    @for_each_carrier
    def test_count_sees_them(self, carrier, links, text):
        self.assertEqual({row["key"]: row["count"] for row in self.rows("count", "-o", "json", text=text)},
                         Counter(key for link in links for key in dict(link.decoded())))

    @for_each_carrier
    def test_grep_sees_them(self, carrier, links, text):
        selected = [carrier.write(link.text()) for link in links if "utm_id" in dict(link.pairs)]
        header = carrier.head.splitlines()
        self.assert_same_items(
            [line for line in self.output("grep", "utm_id", text=text).splitlines() if line not in header], selected)

    @for_each_carrier
    def test_a_drop_changes_only_its_pairs(self, carrier, links, text):
        edited = self.output("edit", "--drop", "utm_*", text=text)
        kept = ([pair for pair in link.decoded() if not pair[0].startswith("utm_")] for link in links)
        self.assert_same_items(list(filter(None, self.pairs(text=edited))), list(filter(None, kept)))
        wanted = document(carrier, (link.text(drop="utm_") for link in links))
        if carrier.name.startswith(("CSV", "shell")):  # their writers leave out quotes that are no longer needed
            edited, wanted = (re.sub("[\"']", "", each) for each in (edited, wanted))
        self.assert_same_items(edited.splitlines(), wanted.splitlines())

    @for_each_carrier
    def test_a_new_value_is_read_back(self, carrier, links, text):
        new = "a 'b\" <c>&(d),e"
        edited = self.output("edit", "--rename", "id=n", "--replace", "next=" + new, text=text)

        def changed(pairs):
            first = [key for key, _ in pairs].index("next") if "next" in dict(pairs) else None
            return [["n" if key == "id" else key, new if key == "next" else value]
                    for place, (key, value) in enumerate(pairs) if key != "next" or place == first]
        self.assert_same_items(self.pairs(text=edited), [changed(link.decoded()) for link in links])

    @for_each_carrier
    def test_no_secret_is_left_to_parse(self, carrier, links, text):
        redacted = self.output("redact", text=text)
        self.assert_same_items(redacted.splitlines(),
                               document(carrier, (link.text(secret="REDACTED") for link in links)).splitlines())
        results = self.rows("parse", "--deep", text=redacted)
        self.assertEqual(len(results), len(links))
        for link, result in zip(links, results):
            self.assertNotIn(link.secret, json.dumps(result))


if __name__ == "__main__":
    unittest.main()
