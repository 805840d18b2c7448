"""Plants marked secrets in every place, wraps them in other formats, and compares what redact makes of it.

Each line is written twice by the same code, once with a secret and once with the mask, so the right answer
needs no parser.
"""
import csv
import html
import io
import json
import random
import re
import string
import unittest
from urllib.parse import quote, quote_plus, unquote

from harness import code_paths, qs

MARK = "zq7"  # in every part of a secret, and nowhere else
MASK = "REDACTED"
KEYS = ("password", "user_password_1", "db.passwd", "client_secret", "access_token", "X-Amz-Signature", "apiKey",
        "secret_key_base", "JSESSIONID", "id_token_hint", "code_verifier", "SAMLResponse", "AWSAccessKeyId")
QUERY_KEYS = KEYS + ("code", "key", "sig", "sid", "user[password]")
PUNCTUATION = string.punctuation + " é"


def escaped(text, characters, form):
    return "".join(form % ord(c) if c in characters else c for c in text)


def row(*cells):
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(cells)
    return text.getvalue()


def url_encoded(text):
    return quote(text, safe="")


class Place:
    """Makes functions that write a secret in some place. Each comes with what the secret may hold."""

    def __init__(self, rng):
        self.rng = rng

    def key(self, keys=KEYS):
        key = self.rng.choice(keys)
        cut = self.rng.randrange(1, len(key))
        return self.rng.choice([key, key, key.upper(), key.lower(), key[:cut] + self.rng.choice("_-.") + key[cut:]])

    def query(self):
        key = escaped(self.key(QUERY_KEYS), self.rng.choice(["", "[]", "[]eos_"]), "%%%02X")
        before = self.rng.choice(["/p?", "https://a.example/p?q=a%20b&", "https://a.example/#", "/p?a=1#b=2&"])
        after = self.rng.choice(["", "&max_tokens=9"])
        return lambda s: f"{before}{key}={url_encoded(s)}{after}", PUNCTUATION

    def nested_query(self):
        key = self.key(QUERY_KEYS)
        return self.encoded(lambda s: f"/cb?a=1&{key}={url_encoded(s)}&b=2"), PUNCTUATION

    def encoded(self, write):
        encoders = self.rng.choices([url_encoded, quote_plus], k=self.rng.randint(1, 3))

        def write_encoded(secret):
            text = write(secret)
            for encode in encoders:
                text = f"/go?next={encode(text)}&n=1"
            return text
        return write_encoded

    def assignment(self):
        key = self.key()
        form = self.rng.choice(["at=info {}={} user=ann", "use Server=db;{}={};Encrypt=yes", "f({}={}) failed"])
        return lambda s: form.format(key, s), "!#$%*+-./:@^_|~"

    def quoted_assignment(self):
        key = self.key()
        return lambda s: f"export {key}={json.dumps(s)} user=ann", PUNCTUATION

    def url_password(self):
        write = "postgres://ann:{}@db.example/x".format
        if self.rng.randrange(2):
            return self.encoded(lambda s: write(url_encoded(s))), PUNCTUATION
        return lambda s: f"cannot reach {write(s)} now", "!#$*+-.:@^_|~"

    def member(self):
        key = self.key()
        shape = self.rng.choice([lambda s: s, lambda s: [s, s]])
        separators = self.rng.choice([(",", ":"), (", ", ": "), (", ", "=>")])
        return lambda s: json.dumps({"a": "b", key: shape(s), "code": "c"}, separators=separators), PUNCTUATION

    def encoded_member(self):
        key = self.key()
        return self.encoded(lambda s: json.dumps({key: s, "a": "b"})), PUNCTUATION

    def header(self):
        key = self.key()
        form = self.rng.choice(["{}: {}", "> {}: {}", "  - {} = {}", "curl -H '{}: {}' -v"])
        return lambda s: form.format(key, s), " !#$%&()*+,-./:;=?@[]^_{|}~"

    def har_pair(self):
        key = self.key(QUERY_KEYS)
        return lambda s: json.dumps([{"name": key, "value": s}, {"name": "q", "value": "v"}]), PUNCTUATION

    def any(self):
        return self.rng.choice([self.query, self.nested_query, self.assignment, self.quoted_assignment,
                                self.url_password, self.member, self.encoded_member, self.header, self.har_pair])()


WRAPPERS = {
    "nothing": lambda t: t,
    "JSON": lambda t: json.dumps({"msg": t, "n": 1}),
    "JSON in JSON": lambda t: json.dumps({"log": json.dumps({"msg": t, "n": 1}), "n": 2}),
    "JSON from Go": lambda t: escaped(json.dumps({"msg": t, "n": 1}), "&<>", "\\u%04x"),
    "JSON from Gson": lambda t: escaped(json.dumps({"msg": t, "n": 1}), "&<>='", "\\u%04x"),
    "JSON from PHP": lambda t: json.dumps([t, 1]).replace("/", "\\/"),
    "HTML": lambda t: f'<a title="{html.escape(t)}" class="x">a</a>',
    "nginx": lambda t: 'body "' + escaped(t, '"\\', "\\x%02X") + '" 200',
}


def make_secret(rng, punctuation):
    return MARK + "".join(rng.choice(punctuation) + MARK for _ in range(rng.randrange(4)))


def decoded(text):
    for _ in range(5):
        text = html.unescape(unquote(re.sub(r"\\+(?:u00|x)(\w\w)", r"%\1", text)))
    return text


class Planted(unittest.TestCase):
    def check(self, given, wanted, *options):
        for path in code_paths():
            result = qs("redact", *options, stdin=given.encode(), simd=path)
            self.assertEqual((result.returncode, result.stderr), (0, b""))
            for source, line, expected in zip(*(t.split("\n") for t in (given, result.stdout.decode(), wanted))):
                self.assertNotIn(MARK, decoded(line), source)
                self.assertEqual(line, expected, source)
            self.assertEqual(len(result.stdout), len(wanted.encode()))
        self.assertEqual(qs("redact", *options, stdin=wanted.encode()).stdout, wanted.encode())

    def test_every_place_in_every_format(self):
        rng = random.Random(12)
        for name, wrap in WRAPPERS.items():
            with self.subTest(name):
                given = wanted = "A log\n"
                for _ in range(600):
                    write, punctuation = Place(rng).any()
                    given += wrap(write(make_secret(rng, punctuation))) + "\n"
                    wanted += wrap(write(MASK)) + "\n"
                self.check(given, wanted)

    def test_csv_keeps_its_shape(self):
        rng = random.Random(13)
        lines = [Place(rng).any() for _ in range(600)]
        given = "Id,Message,Status\n" + "".join(row("7", w(make_secret(rng, p)), "200") + "\n" for w, p in lines)
        rows = list(csv.reader(io.StringIO(qs("redact", stdin=given.encode()).stdout.decode())))
        self.assertEqual(rows[1:], [["7", write(MASK), "200"] for write, _ in lines])

    def test_har_across_blocks(self):
        """It is long enough that blocks are cut in each kind of place."""
        def har(secret):
            return json.dumps([{"cookies": [{"name": "a]", "path": "/", "value": secret}] * (n % 4),
                                "headers": [{"name": "Cookie", "value": secret},
                                            {"name": "Host", "value": "h" * (n % 7)}]}
                               for n in range(12000)], indent=1)
        given, wanted = har(MARK), har(MASK)
        for jobs in ("1", "5"):
            self.assertTrue(qs("redact", "-j", jobs, stdin=given.encode()).stdout == wanted.encode())

    def test_json_stays_valid_whatever_its_strings_hold(self):
        rng = random.Random(14)
        pieces = ["token=", "password: ", '"secret":', "'jwt': ", "?code=", "&a=", "://u:", "%22", "%3D", "Bearer ",
                  "&quot;", "\n", "a", *"\"\"''`\\\\()[]{}<>,;:=&@# "]
        records = [["".join(rng.choices(pieces, k=rng.randrange(9))) for _ in range(3)] for _ in range(5000)]
        given = "".join(json.dumps({"a": a, "b": [b, c], "n": 1}) + "\n" for a, b, c in records)
        result = qs("redact", stdin=given.encode()).stdout
        self.assertEqual(result.count(b"\n"), len(records))
        for source, line in zip(given.split("\n"), result.decode().splitlines()):
            with self.subTest(source, result=line):
                record = json.loads(line)
                self.assertEqual((list(record), len(record["b"]), record["n"]), (["a", "b", "n"], 2, 1))
        self.assertTrue(qs("redact", stdin=result).stdout == result)


if __name__ == "__main__":
    unittest.main()
