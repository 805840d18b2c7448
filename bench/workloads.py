"""The benchmark inputs. Each repeats a random block of about 4 MB: too long for a branch predictor to learn."""
import gzip
import html
import json
import random
import string
from pathlib import Path
from typing import Callable
from urllib.parse import quote, quote_plus

BLOCK_BYTES = 4_000_000
TOKEN_CHARS = string.ascii_letters + string.digits + "-_"
CYRILLIC = [chr(c) for c in range(0x430, 0x450)]
HAN = [chr(c) for c in range(0x4E00, 0x5600)]
KEYS = """q id page lang sort v t ref sid uid cid tid dl dt sr vp ul utm_source utm_medium
utm_campaign utm_content gclid fbclid redirect_uri state scope client_id token callback
limit offset category price_min price_max color size from to format debug""".split()
AGENTS = [
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36",
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148",
    "Mozilla/5.0 (X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0",
    "curl/8.5.0",
]
Pairs = list[tuple[str, str]]


class Maker:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.words = [self.run(string.ascii_lowercase, 2, 9) for _ in range(5000)]

    def run(self, alphabet: "str | list[str]", least: int, most: int) -> str:
        return "".join(self.rng.choices(alphabet, k=self.rng.randint(least, most)))

    def phrase(self, least: int, most: int) -> str:
        marks = [""] * 20 + list(",.?&:/\"") + ["é"]
        count = self.rng.randint(least, most)
        return " ".join(self.rng.choice(self.words) + self.rng.choice(marks) for _ in range(count))

    def path(self) -> str:
        return "/" + "/".join(self.rng.choices(self.words, k=self.rng.randint(1, 3)))

    def page(self) -> str:
        return f"https://{self.rng.choice(self.words)}.example{self.path()}"

    def value(self) -> str:
        kinds: list[Callable[[], str]] = [
            lambda: str(self.rng.randrange(10 ** self.rng.randint(1, 10))),
            lambda: self.rng.choice(self.words),
            lambda: self.run(TOKEN_CHARS, 16, 44),
            lambda: self.phrase(2, 6),
            self.page,
            lambda: self.run(self.rng.choice([CYRILLIC, HAN]), 2, 10),
            lambda: "",
        ]
        return self.rng.choices(kinds, weights=[28, 28, 14, 14, 8, 4, 4])[0]()

    def pairs(self, least: int, most: int) -> Pairs:
        keys = self.rng.sample(KEYS, self.rng.randint(least, most))
        if self.rng.random() < 0.1:
            keys.append(self.rng.choice(keys))
        return [(key, self.value()) for key in keys]

    def joined(self, pairs: Pairs, encoding: str = "utf-8") -> str:
        encode = self.rng.choice([quote, quote_plus])
        return "&".join(f"{quote(k)}={encode(v.encode(encoding, 'ignore'), safe='')}" for k, v in pairs)

    def query(self, least: int = 4, most: int = 16) -> str:
        return self.joined(self.pairs(least, most))

    def url(self) -> str:
        return f"{self.page()}?{self.query(2, 10)}"

    def record(self, indent: "int | None" = None) -> str:
        grouped: dict[str, list[str]] = {}
        for key, value in self.pairs(4, 16):
            grouped.setdefault(key, []).append(value)
        flat = {k: v[0] if len(v) == 1 else v for k, v in grouped.items()}
        return json.dumps(flat, ensure_ascii=False, indent=indent, separators=(",", ": " if indent else ":"))

    def nested_record(self) -> str:
        group, items = self.rng.sample(self.words, 2)
        record = {group: dict(self.pairs(2, 5)), items: [dict(self.pairs(1, 3)) for _ in range(self.rng.randint(1, 3))]}
        return json.dumps(record, ensure_ascii=False, separators=(",", ":"))

    def nested_query(self) -> str:
        group, items = self.rng.sample(self.words, 2)
        pairs = [(f"{group}[{k}]", v) for k, v in self.pairs(2, 5)]
        for index in range(self.rng.randint(1, 3)):
            pairs += [(f"{items}[{index}][{k}]", v) for k, v in self.pairs(1, 3)]
        return self.joined(pairs)

    def link(self, share_with_query: float) -> str:
        return self.page() + (f"?{self.query(1, 6)}" if self.rng.random() < share_with_query else "")

    def visit(self) -> tuple[str, str, str, str, str]:
        """The client, time, target, referrer and agent of one request."""
        number = self.rng.randrange
        time = f"02/Jan/2027:{number(24):02}:{number(60):02}:{number(60):02} +0000"
        target = "/" + self.link(0.4).split("/", 3)[3]
        return f"203.0.113.{number(256)}", time, target, self.rng.choice(["-", self.link(0.4)]), self.rng.choice(AGENTS)

    def log_line(self) -> str:
        client, time, target, referrer, agent = self.visit()
        return f'{client} - - [{time}] "GET {target} HTTP/1.1" 200 {self.rng.randrange(90000)} "{referrer}" "{agent}"'

    def json_log_line(self) -> str:
        """As Go writes JSON, with each ampersand as a Unicode escape."""
        client, time, target, referrer, agent = self.visit()
        request = {"remote_ip": client, "method": "GET", "uri": target, "referer": referrer, "user_agent": agent}
        entry = {"level": "info", "ts": time, "request": request, "status": 200, "size": self.rng.randrange(90000)}
        return json.dumps(entry, separators=(",", ":")).replace("&", "\\u0026")

    def paragraph(self) -> str:
        link = f" [{self.phrase(1, 3)}]({self.link(0.5)})" if self.rng.random() < 0.5 else ""
        return f"{self.phrase(3, 24)}{link} {self.phrase(3, 24)}"

    def minified_page(self) -> str:
        return "".join(f'<li class="{self.rng.choice(self.words)}"><a href="{html.escape(self.link(0.5))}">'
                       f"{html.escape(self.phrase(1, 12))}</a></li>" for _ in range(500))

    def har_entry(self) -> str:
        def listed(pairs: Pairs) -> list[dict[str, str]]:
            return [{"name": name, "value": value} for name, value in pairs]

        pairs = self.pairs(1, 6)
        headers = [("Accept", "*/*"), ("User-Agent", self.rng.choice(AGENTS)), ("Referer", self.link(0.4))]
        request = {"method": "GET", "url": f"{self.page()}?{self.joined(pairs)}", "httpVersion": "HTTP/1.1",
                   "headers": listed(headers), "queryString": listed(pairs), "cookies": listed(self.pairs(1, 2))}
        return json.dumps({"request": request}, indent=2)

    def spoiled(self, text: str) -> str:
        return text + "%E9%FF" * (self.rng.random() < 0.05)


LINES: dict[str, Callable[[Maker], str]] = {
    "prose.txt": lambda make: make.phrase(3, 24),
    "han.txt": lambda make: make.run(HAN, 5, 60),
    "tokens.txt": lambda make: make.run(TOKEN_CHARS, 20, 160),
    "prose.enc": lambda make: quote(make.phrase(3, 24), safe=""),
    "han.enc": lambda make: quote(make.run(HAN, 5, 60)),
    "latin1.enc": lambda make: quote(make.phrase(3, 24), safe="", encoding="latin1"),
    "bad.enc": lambda make: make.spoiled(quote(make.phrase(3, 24), safe="")),
    "queries.txt": Maker.query,
    "short.txt": lambda make: make.query(1, 3),
    "tiny.txt": lambda make: f"{make.run(string.ascii_lowercase, 1, 2)}={make.rng.randrange(1000)}",
    "urls.txt": Maker.url,
    "html.txt": lambda make: make.query().replace("&", "&amp;"),
    "nested.txt": Maker.nested_query,
    "latin1.txt": lambda make: make.joined(make.pairs(4, 16), "latin1"),
    "bad.txt": lambda make: make.spoiled(make.query()),
    "escaped.txt": lambda make: make.joined([(key, make.run(HAN, 2, 10)) for key, _ in make.pairs(4, 16)]),
    "unescaped.txt": lambda make: make.joined([(key, make.run(TOKEN_CHARS, 1, 30)) for key, _ in make.pairs(4, 16)]),
    "wide.txt": lambda make: make.joined([(key, make.value()) for key in make.rng.sample(make.words, 200)]),
    "repeats.txt": lambda make: make.joined([(make.rng.choice(KEYS[:3]), make.value()) for _ in range(30)]),
    "access.log": Maker.log_line,
    "json.log": Maker.json_log_line,
    "notes.md": Maker.paragraph,
    "page.html": Maker.minified_page,
    "pretty.har": Maker.har_entry,
    "records.jsonl": Maker.record,
    "indented.json": lambda make: make.record(2),
    "nested.jsonl": Maker.nested_record,
    "pairs.txt": lambda make: "".join(f"{k}={v}\n" for k, v in make.pairs(4, 16)) + "--",
}
LINE_ENDS = {".crlf": b"\r\n", ".nul": b"\0", ".one": b"&"}


def input_file(folder: Path, name: str, seed: int, megabytes: int) -> Path:
    """Writes the file, unless it is there. A further suffix from LINE_ENDS replaces the newlines, and .gz packs it."""
    path = folder / name
    if not path.exists() and path.suffix == ".gz":
        path.write_bytes(gzip.compress(input_file(folder, path.stem, seed, megabytes).read_bytes(), 6))
    elif not path.exists():
        line = LINES[path.stem if path.suffix in LINE_ENDS else name]
        make, block = Maker(seed), bytearray()
        while len(block) < min(BLOCK_BYTES, megabytes * 1_000_000):
            block += line(make).encode() + LINE_ENDS.get(path.suffix, b"\n")
        path.write_bytes(block * max(1, round(megabytes * 1_000_000 / len(block))))
    return path
