"""Large documents stream, a cut record harms no later one, and nesting has a limit."""
import json
import resource
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

from carriers import CARRIERS, make_link
from common import Case, lines, run, seeded
from harness import QS

MIB = 1 << 20
DEEPEST = 64
# A sanitizer maps terabytes at start, so it cannot run under a cap.
IS_SANITIZED = any(name in Path(QS).read_bytes() for name in (b"__asan_init", b"__tsan_init"))

URL = "https://a.example/s?q=1&token=S3"
HAR_ENTRY = {
    "request": {"method": "GET", "url": URL, "headers": [{"name": "Cookie", "value": "a=S3"}],
                "queryString": [{"name": "q", "value": "1"}, {"name": "token", "value": "S3"}]},
    "response": {"status": 200, "content": {"text": "x" * 4000}},
}


@unittest.skipIf(IS_SANITIZED, "needs a memory cap")
class Streaming(unittest.TestCase):
    CAP = 32 * MIB

    def run_capped(self, words, source):
        source.seek(0)
        result = subprocess.run([QS, *words, "-j", "1"], stdin=source, capture_output=True, timeout=120,
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (self.CAP, self.CAP)))
        self.assertEqual((result.returncode, result.stderr), (0, b""), words)
        return result.stdout

    def check(self, start, item, end):
        """The document is larger than the cap, and than a record may be."""
        count = 70 * MIB // len(item)
        with tempfile.TemporaryFile() as source:
            source.writelines([start.encode(), *[item.encode() + b",\n"] * (count - 1), (item + end).encode()])
            self.assertEqual(self.run_capped(["count", "q"], source), b"%d\t1\n" % count)
            for words in (["redact"], ["edit", "--drop", "token"]):
                output = self.run_capped(words, source)
                self.assertEqual((output.count(b"?q=1"), output.count(b"S3")),
                                 (count, 0 if words == ["redact"] else count * item.count("a=S3")), words)

    def test_har(self):
        self.check('{\n  "log": {\n    "entries": [\n', textwrap.indent(json.dumps(HAR_ENTRY, indent=2), " " * 6),
                   "\n    ]\n  }\n}\n")

    def test_an_array(self):
        self.check("[\n", textwrap.indent(json.dumps({"link": URL, "text": "x" * 4000}, indent=2), "  "), "\n]\n")

    def test_an_object(self):
        self.check("{\n", '  "page": {\n    "link": "%s",\n    "text": "%s"\n  }' % (URL, "x" * 4000), "\n}\n")


class CutRecords(Case):
    def check(self, head, cut, later, count):
        """The records in `later` give the same results after the cut one as without it."""
        with self.subTest(cut=cut):
            self.assert_same_items(self.pairs(text=head + cut + "\n" + later)[-count:],
                                   self.pairs(text=head + later)[-count:])
            for words in (["redact"], ["edit", "--drop", "utm_*"]):
                wanted = self.output(*words, text=head + later).splitlines()[head.count("\n"):]
                got = run(*words, text=head + cut + "\n" + later)[1].splitlines()
                self.assert_same_items(got[-len(wanted):], wanted)

    def test_lines(self):
        for carrier in CARRIERS:
            rng = seeded(carrier.name)
            for _ in range(10):
                first, cut, *later = (carrier.write(make_link(rng, carrier.raw).text()) for _ in range(6))
                self.check(carrier.head + first + "\n", cut[:rng.randrange(1, len(cut))], lines(later), len(later))

    def test_indented_json(self):
        entry = json.dumps({"method": "GET", "url": URL, "password": ["S3", {"a": "S3"}], "referer": "/r?utm_id=1"},
                           indent=2)
        for size in range(1, len(entry), 3):
            self.check(entry + "\n", entry[:size], lines([entry] * 2), 2)


class Nesting(Case):
    COMMANDS = [["parse"], ["get", "q"], ["count"], ["edit", "--drop", "q"], ["redact"]]

    @staticmethod
    def nested(opener, closer, depth):
        return opener * (depth - 1) + '{"url":"/deep?q=1&token=S3"}' + closer * (depth - 1) + '\n{"url":"/s?q=2"}\n'

    def test_the_limit_is_read(self):
        for brackets in (("[", "]"), ('{"a":', "}")):
            text = self.nested(*brackets, DEEPEST)
            self.assertEqual(self.output("get", "q", text=text), "1\n2\n")
            self.assertEqual(self.output("redact", text=text), text.replace("S3", "REDACTED"))

    def test_more_is_refused_and_the_next_record_is_read(self):
        for brackets in (("[", "]"), ('{"a":', "}")):
            for depth in (DEEPEST + 1, 100_000):
                for words in self.COMMANDS:
                    with self.subTest(words, brackets=brackets, depth=depth):
                        status, stdout, stderr = run(*words, text=self.nested(*brackets, depth))
                        self.assertEqual(status, 3)
                        self.assertRegex(stderr, "line 1: .*64")
                        self.assertTrue(stdout.endswith(self.output(*words, text='{"url":"/s?q=2"}\n')))
                        if words[0] != "edit":  # which keeps every line of a document
                            self.assertNotIn("S3", stdout)


if __name__ == "__main__":
    unittest.main()
