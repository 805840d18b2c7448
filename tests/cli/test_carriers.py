"""Random URLs inside many formats are read rightly, and edited without a change to any other byte.

QS_TEST_SEED picks other URLs.
"""
import itertools
import json
import os
import random
import unittest
from collections import Counter

from carriers import CARRIERS, random_link
from harness import code_paths, qs

SEED = os.environ.get("QS_TEST_SEED", "1")
LINKS = 120
THREADED_SIZE = 400_000  # several blocks, and far past the start of an input, where no line is skipped


class Sample:
    """Links in one carrier, written `copies` times."""

    def __init__(self, carrier, size):
        rng = random.Random(f"{SEED} {carrier.name}")
        self.carrier = carrier
        self.links = [random_link(rng, carrier.raw) for _ in range(LINKS)]
        self.copies = 1 + size // len(self.lines(carrier.write, copies=1))
        self.text = self.edited(lambda link: link)

    def lines(self, write, copies=None):
        """What `write` makes of each link, unless that is None."""
        lines = [line for line in map(write, self.links) if line is not None]
        return "".join(f"{line}\n" for line in lines) * (copies or self.copies)

    def edited(self, change):
        return self.carrier.head + self.lines(lambda link: self.carrier.write(change(link)))

    def line_with_page(self, link):
        """Of a log line, only the request is changed. It comes first, or else it is a column by itself."""
        carrier, changed = self.carrier, link.setting("page", "a%20b")
        if carrier.is_log:
            before = "\t" if "\t" in carrier.write(link) else " " if carrier.head else "?"
            old, new = (before + each.query().replace("%", carrier.percent) for each in (link, changed))
            return carrier.write(link).replace(old, new, 1)
        line = carrier.write(changed)
        if len(link.pairs) == 1:
            return line.replace(f"{carrier.ampersand}page=", f"{carrier.new_ampersand}page=")
        return line


def ranked(texts, copies):
    counts = sorted(Counter(texts).items(), key=lambda item: (-item[1], item[0].encode()))
    return "".join(f"{count * copies}\t{text}\n" for text, count in counts)


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def has_tracker(link):
    return link.dropping("utm_") != link


def commands(sample):
    """Each command, with its right output."""
    carrier, links = sample.carrier, sample.links
    yield ["parse", "-o", "pairs"], sample.lines(lambda link: compact(link.decoded()))
    yield ["get", "q"], sample.lines(lambda link: link.first("q"))
    yield ["count"], ranked((key for link in links for key in dict(link.decoded())), sample.copies)
    yield ["count", "id"], ranked(filter(None, (link.first("id") for link in links)), sample.copies)
    header = carrier.head.splitlines(keepends=True)[-1] if carrier.has_header else ""
    yield ["grep", "utm_*"], header + sample.lines(lambda link: carrier.write(link) if has_tracker(link) else None)
    yield ["grep", "-v", "utm_*"], carrier.head + sample.lines(
        lambda link: None if has_tracker(link) else carrier.write(link))
    yield ["edit", "--drop", "absent"], sample.text
    yield ["edit", "--drop", "utm_*"], sample.edited(lambda link: link.dropping("utm_"))
    yield ["edit", "--deep", "--drop", "utm_*"], sample.edited(lambda link: link.dropping("utm_", deep=True))
    yield ["edit", "--rename", "q=term"], sample.edited(lambda link: link.renaming("q", "term"))
    yield (["edit", "--set", "page=a b", *([] if carrier.is_log else ["--only", "*/*"])],
           carrier.head + sample.lines(sample.line_with_page))


class Carriers(unittest.TestCase):
    def check(self, words, text, wanted, path=None):
        result = qs(*words, stdin=text, simd=path)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        got = result.stdout.decode()
        if got != wanted:
            lines = itertools.zip_longest(got.split("\n"), wanted.split("\n"))
            self.fail("got, and wanted:\n{}\n{}".format(*next(pair for pair in lines if pair[0] != pair[1])))

    def test_on_every_code_path(self):
        paths = code_paths()
        for carrier in CARRIERS:
            sample = Sample(carrier, 0)
            for (words, wanted), path in itertools.product(commands(sample), paths):
                with self.subTest(carrier.name, words=words, path=path, seed=SEED):
                    self.check(words, sample.text.encode(), wanted, path)

    def test_with_threads(self):
        for carrier in CARRIERS:
            sample = Sample(carrier, THREADED_SIZE)
            for words, wanted in commands(sample):
                with self.subTest(carrier.name, words=words, seed=SEED):
                    self.check([*words, "-j", "3"], sample.text.encode(), wanted)


if __name__ == "__main__":
    unittest.main()
