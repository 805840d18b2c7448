"""Random URLs, and the formats that carry them.

A carrier writes a line around a URL. So the right answer needs no second parser: an edited
line must be, byte for byte, what the carrier writes around the edited URL.
"""
import csv
import html
import io
import json
import random
import shlex
import string
from typing import Callable, NamedTuple
from urllib.parse import quote, unquote

PLAIN_KEYS = "q id page lang sort v ref country_code max_tokens f%5Bsize%5D".split()
SECRET_KEYS = "token access_token API_KEY password user%5Bpassword%5D X-Amz-Signature code sig".split()


class Carrier(NamedTuple):
    name: str
    write: "Callable[[str], str]"
    head: str = ""  # the lines above the first URL
    raw: str = ""  # punctuation that a value may hold unescaped here


def row(*cells: str, delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="").writerow(cells)
    return text.getvalue()


def as_unicode_escapes(text: str, characters: str) -> str:
    return "".join(f"\\u{ord(c):04x}" if c in characters else c for c in text)


def target(url: str) -> str:
    return "/" + url.split("/", 3)[3].partition("#")[0]


def query(url: str) -> str:
    return url.partition("#")[0].partition("?")[2]


CARRIERS = [
    Carrier("JSON", lambda u: json.dumps({"msg": "is it up?", "url": u, "status": 200}), raw=",/:'"),
    Carrier("JSON from Go", lambda u: as_unicode_escapes(json.dumps({"uri": target(u), "n": 1}), "&<>"), raw=",/:'"),
    Carrier("JSON from PHP", lambda u: json.dumps([7, u]).replace("/", "\\/"), raw=",/:"),
    Carrier("a message in JSON", lambda u: json.dumps({"msg": f"{u} failed, tries=3", "level": "warn"}), raw="/:"),
    Carrier("HTML", lambda u: f'<li><a href="{html.escape(u)}" class="x">Q&amp;A</a></li>', raw=",/:'"),
    Carrier("Markdown", lambda u: f"Read [the guide]({u}), then ask (why not?).", "# Notes\n\n", ",/:"),
    Carrier("prose", lambda u: f"It moved (see {u}). Is a=1 right?", raw=",/:"),
    Carrier("Chinese prose", lambda u: f"请看{u}。谢谢！", raw=",/:"),
    Carrier("CSV, first column", lambda u: row(u, "1200", "0.43"), "# Report\n\nPage,Views,Rate\n", ",/:"),
    Carrier("CSV, no header", lambda u: row("2027-01-02", target(u), "200"), raw="/:"),
    Carrier("TSV", lambda u: f"{u}\t200\tok", raw=",/:"),
    Carrier("logfmt", lambda u: f"at=info url={u} status=403 took=3ms", raw=",/:"),
    Carrier("shell", lambda u: f"curl -s {shlex.quote(u)} | jq .", raw=",/:"),
    Carrier("access log",
            lambda u: f'192.0.2.1 - - [02/Jan/2027:10:00:00 +0000] "GET {target(u)} HTTP/1.1" 200 5 "{u}" "curl/8"',
            raw=",/:'"),
    Carrier("IIS", lambda u: f"2027-01-02 10:00:00 GET /p {query(u) or '-'} HTTP/1.1 {u} 200",
            "#Version: 1.0\n#Fields: date time cs-method cs-uri-stem cs-uri-query cs-version cs(Referer) sc-status\n",
            ",/:"),
]


class Link(NamedTuple):
    address: str
    pairs: "list[tuple[str, str]]"  # encoded; {} stands where a secret goes
    fragment: str
    secret: str

    def text(self, secret: str = "", drop: str = "\0") -> str:
        kept = "&".join(f"{k}={v}" for k, v in self.pairs if not k.startswith(drop))
        return (self.address + "?" * bool(kept) + kept + self.fragment).replace("{}", secret or self.secret)

    def decoded(self) -> "list[list[str]]":
        return [[unquote(k), unquote(v.replace("{}", self.secret))] for k, v in self.pairs]


def make_link(rng: random.Random, raw: str) -> Link:
    def word() -> str:
        letters = string.ascii_lowercase.replace("w", "")  # so no word ends in pwd or jwt by chance
        return "".join(rng.choices(letters + string.digits, k=rng.randint(1, rng.choice([6, 6, 70]))))

    def value() -> str:
        parts = [word() + rng.choice(" é日&=%\"-_.,/:'") for _ in range(3)]
        return quote("".join(parts[: rng.randrange(4)]) + word(), safe=raw)

    def nested() -> str:
        text = rng.choice(["/cb?code={}&a=1", "https://b.example/?a=1&Token={}", "/in#access_token={}"])
        for _ in range(rng.randint(1, 2)):
            text = "/go?next=" + quote(text, safe="{}")
        return text.removeprefix("/go?next=")

    kinds: "list[Callable[[], tuple[str, str]]]" = [
        lambda: (rng.choice(PLAIN_KEYS), value()), lambda: ("utm_" + rng.choice(["source", "id"]), value()),
        lambda: (rng.choice(SECRET_KEYS), "{}"), lambda: ("next", nested())]
    pairs = [rng.choices(kinds, [5, 3, 2, 1])[0]() for _ in range(rng.randint(1, 6))]
    return Link(f"https://{word()}.example/{word()}", pairs, rng.choice(["", "", "#top"]), word() + "-_." + word())
