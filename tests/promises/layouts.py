"""Random HTTP exchanges, written in many layouts, each with a standard parser that loads it.

Made-up secrets stand under secret keys, and harmless words (canaries) under other keys.
"""
import ast
import configparser
import csv
import io
import json
import random
import re
import shlex
from base64 import b64encode, urlsafe_b64encode
from email import message_from_string
from html import escape, parser as html
from typing import Any, Callable, Iterator, NamedTuple, Sequence
from urllib.parse import parse_qsl, urlencode
from xml.etree import ElementTree

try:
    import yaml
except ImportError:
    yaml = None

SECRET_KEYS = ("password db_passwd api_key apiKey access_token refreshToken client_secret private_key session_id "
               "signature").split()
PLAIN_KEYS = "page title max_tokens token_type country_code keyword passenger author secretary signature_method".split()
MARKS = [*"   \"'&=;,:#%+/\\<]}é日", ", "]  # what stands between the words of a value
COOKIE_NAMES = ["_app", "_visit"]  # these may be hidden with their values, or stay
PLACEHOLDERS = ["${API_TOKEN}", "{{apiToken}}", "<API_TOKEN>", "<<API_TOKEN>>", "[FILTERED]", "********", "REDACTED"]
PREFIXES = {"ghp_": 36, "glpat-": 20, "xoxb-1234123412-1234123412-": 24, "sk_live_": 24, "AIza": 35, "sk-proj-": 156,
            "npm_": 36}
if yaml:
    yaml.add_representer(
        str, lambda out, text: out.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None))


class Maker:
    """Makes the parts of one exchange, and remembers what it planted."""
    def __init__(self, rng: random.Random, marks: Sequence[str]) -> None:
        self.rng, self.pick, self.marks, self.options = rng, rng.choice, marks, ["-k", "*badge"] * (rng.random() < 0.3)
        self.planted: dict[str, bool] = {}  # each word, and whether it is a secret
        self.inner: dict[str, Callable[[str], Any]] = {}  # each value that holds another format, and how to load it

    def plant(self, word: str, secret: bool = True) -> str:
        self.planted[word] = secret
        return word

    def word(self, secret: bool = False, size: int = 9, letters: str = "") -> str:
        # The two alphabets are apart, so that no secret is met by chance.
        letters = letters or ("BCDFGHKLMNQRSTVXZjqwxy56789" if secret else "bcdfghklmnrstvz")
        return self.plant("".join(self.rng.choices(letters, k=size - 1)) + ("7" if secret else "1"), secret)

    def text(self, secret: bool = False) -> str:
        return self.word(secret) + "".join(self.pick(self.marks) + self.word(secret)
                                           for _ in range(self.pick([0, 0, 1, 2, 12])))

    def keys(self) -> list[tuple[str, bool]]:
        keys = [(k, True) for k in self.rng.sample(SECRET_KEYS, 2)]
        keys += [(k, False) for k in self.rng.sample(PLAIN_KEYS, 3)]
        return self.rng.sample(keys + [("badge", bool(self.options))], 6)

    def pairs(self) -> list[tuple[str, str]]:
        return [(key, self.text(secret)) for key, secret in self.keys()]

    def body(self, flags: Sequence[Any] = (True, False, None)) -> dict[str, Any]:
        def value(secret: bool) -> Any:
            text, number = self.text(secret), int(self.word(secret, 10, "56789" if secret else "1234"))
            return self.pick([text, text, number, [text, self.text(secret)], {"id": number, "all": [text, *flags]}])
        return {self.pick(["credentials", "login_cookie"]): value(True),
                "users": [{k: value(s) for k, s in self.keys()}]}

    def holding(self, text: str, load: Callable[[str], Any] = json.loads) -> str:
        self.inner[text] = load
        return text

    def payload(self) -> str:
        return self.pick([self.holding(urlencode(self.pairs()), parse_qsl), self.holding(json.dumps(self.body()))])

    def url(self, site: str = "https://api.example") -> str:
        query = urlencode(self.pairs() + [(self.pick(["code", "sig", "key"]), self.word(True))])
        return self.holding(f"{site}/{self.word()}?{query}", lambda url: parse_qsl(url.partition("?")[2]))

    def headers(self, reply: bool = False) -> list[tuple[str, str]]:
        asks = [("Authorization", "Bearer " + self.word(True, 24)),
                ("Cookie", f"a={self.word(True)}; b={self.word(True)}")]
        own = [("Set-Cookie", f"a={self.word(True)}; Path=/; HttpOnly"),
               ("ETag", f'"{self.word()}"')] if reply else asks
        own += [("X-Api-Key", self.word(True)), ("X-Request-Id", self.word()), ("Accept", "*/*")]
        return self.rng.sample(own, 5)

    def exchange(self, body: Any) -> dict[str, Any]:
        return {"request": {"method": "POST", "uri": self.url(), "headers": dict(self.headers()), "body": body},
                "response": {"status": 200, "code": self.word(), "headers": {k: [v] for k, v in self.headers(True)}}}

    def beside(self, pairs: Sequence[tuple[str, str]], name: str = "name") -> list[dict[str, str]]:
        return [dict(self.rng.sample([(name, k), ("value", v), ("comment", self.word())], 3)) for k, v in pairs]

    def har(self) -> dict[str, Any]:
        url, cookies = self.url(), [{"name": name, "value": self.word(True)} for name in COOKIE_NAMES]
        request = {"method": "POST", "url": url, "headers": self.beside(self.headers()), "cookies": cookies,
                   "queryString": self.beside(self.inner[url](url)), "postData": {"text": self.payload()}}
        return {"log": {"entries": [{"request": request, "response": {"headers": self.beside(self.headers(True))}}]}}

    def table(self, delimiter: str = ",") -> str:
        keys, text = self.keys(), io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows([list(dict(keys)),
                                                         *([self.text(s) for _, s in keys] for _ in range(3))])
        return text.getvalue()

    def token(self) -> str:
        jwt = [urlsafe_b64encode(json.dumps(p).encode()).decode().strip("=")
               for p in ({"alg": "HS256"}, {"id": self.word(True)})]
        return self.pick([".".join([*map(self.plant, jwt), self.word(True, 43)]),
                          "AKIA" + self.word(True, 16, "BCDFGH567"),
                          *(prefix + self.word(True, size) for prefix, size in PREFIXES.items())])

    def pem(self) -> str:
        label = self.pick(["", "RSA ", "EC ", "OPENSSH "]) + "PRIVATE KEY"
        return "\n".join([f"-----BEGIN {label}-----", *(self.word(True, 64) for _ in range(3)),
                          f"-----END {label}-----\n"])

    def prose(self) -> str:
        said = [f"refused {self.token()}, so", f"GET /reset/{self.token()}/{self.word()}",
                f"at https://{self.token()}@example/",
                f"Bearer {self.word(True, 32)}",
                "Basic " + self.plant(b64encode(b"ann:" + self.word(True).encode()).decode()),
                f"https://hooks.slack.com/services/T0123ABCD/B0123ABCD/{self.word(True, 24)}",
                "Basic authentication failed",
                f"ran login --password {self.word(True)} --page",
                f"Bearer tokens expire in {self.word(False, 40, '1234abcdef')}"]
        return "".join(f"10:00:00 WARN {self.word()} {words} {self.word()}\n" for words in said)

    def placeholders(self) -> str:
        pairs = list(zip(self.rng.sample(SECRET_KEYS, 8),
                         [*(self.plant(p, False) for p in PLACEHOLDERS), self.word(True)]))
        texts = [each(form, pairs) for form in ("{K}={v}\n", "X-{k}: {v}\n", "https://api.example/?{k}={v}&page=2\n")]
        return self.pick([json.dumps(dict(pairs), indent=2), *texts, *([yaml.dump(dict(pairs))] if yaml else [])])


class Layout(NamedTuple):
    name: str
    write: Callable[[Maker], str]
    load: Callable[[str], Any] = str.splitlines
    marks: Sequence[str] = MARKS


def each(form: str, pairs: Sequence[tuple[str, str]], write: Callable[[str], str] = str, quote_if: str = "\0") -> str:
    return "".join(form.format(k=k, K=k.upper(),
                               v=json.dumps(v, ensure_ascii=False) if re.search(quote_if, v) else write(v))
                   for k, v in pairs)


def load_html(text: str) -> list[Any]:
    tags: list[Any] = []
    type("Tags", (html.HTMLParser,), {"handle_starttag": lambda _, *tag: tags.append(tag)})().feed(text)
    return tags


def load_ini(text: str) -> list[Any]:
    (parser := configparser.RawConfigParser()).read_string(text)
    return [parser.items(name) for name in parser.sections()]


LINES = MARKS + ["\n"]
LAYOUTS = [
    Layout("JSON lines",
           lambda m: "".join(json.dumps(m.exchange(m.body()), separators=(",", ":")) + "\n" for _ in range(2)),
           lambda text: list(map(json.loads, text.splitlines())), LINES),
    Layout("indented JSON", lambda m: json.dumps(m.exchange(m.body()), indent=2, ensure_ascii=False), json.loads,
           LINES),
    Layout("HAR, indented", lambda m: json.dumps(m.har(), indent=2), json.loads),
    Layout("HAR on one line", lambda m: json.dumps(m.har(), separators=(",", ":")), json.loads),
    Layout("Postman", lambda m: json.dumps({"item": [m.beside(m.headers() + m.pairs(), "key")]}, indent="\t"),
           json.loads),
    Layout(".env", lambda m: each("{K}={v}\n", m.pairs(), quote_if=r"\W"), shlex.split),
    Layout("INI", lambda m: each("[{k}]\n{v}\n", [(name, each("{k} = {v}\n", m.pairs())) for name in ("db", "api")]),
           load_ini),
    Layout("XML", lambda m: "<a" + each(' {k}="{v}"', m.pairs(), escape) + ">"
           + each("\n  <{k}>{v}</{k}>", m.pairs(), escape)
           + "\n</a>\n", lambda text: [(e.tag, e.attrib, e.text, e.tail) for e in ElementTree.fromstring(text).iter()]),
    Layout("HTML form", lambda m: f'<form action="{escape(m.url(""))}">\n'
           + each('<input name="{k}" value="{v}">\n', m.pairs(), escape)
           + each('<input value="{v}" type="hidden" name="{k}">', m.pairs(), escape) + "</form>\n", load_html),
    Layout("CSV", Maker.table, lambda text: list(csv.reader(io.StringIO(text), strict=True)), LINES),
    Layout("logfmt", lambda m: "at=info" + each(" {k}={v}", [("path", m.url("")), *m.pairs()], quote_if='[ ="]')
           + " n=1\n",
           lambda text: [(k, json.loads(q) if q else v)
                         for k, q, v in re.findall(r'(\w+)=?(?:("(?:\\.|[^"])*")|(\S*))', text)]),
    Layout("multipart request", lambda m: f"POST {m.url('')} HTTP/1.1\r\n" + each("{k}: {v}\r\n", m.headers())
           + "Content-Type: multipart/form-data; boundary=part\r\n\r\n"
           + each('--part\r\nContent-Disposition: form-data; name="{k}"\r\n\r\n{v}\r\n', m.pairs()) + "--part--\r\n",
           lambda text: [(p.items(), p.is_multipart() or p.get_payload())
                         for p in message_from_string("At: " + text).walk()]),
    Layout("Copy as cURL", lambda m: f"curl '{m.url()}'"
           + each(" \\\n  {k} {v}", [*(("-H", f"{k}: {v}") for k, v in m.headers()),
                                     ("-b", "a=" + m.word(True)), ("-u", "ann:" + m.text(True)),
                                     ("--data-raw", m.payload())], shlex.quote),
           shlex.split),
    Layout("curl -v", lambda m: each("* [HTTP/2] [1] [{k}: {v}]\n", [(k.lower(), v) for k, v in m.headers()])
           + f"> GET {m.url('')} HTTP/2\r\n" + each("> {k}: {v}\r\n", m.headers())
           + each("< {k}: {v}\r\n", m.headers(True))),
    Layout("Python dicts", lambda m: repr(m.exchange(dict(m.pairs()))), ast.literal_eval),
    Layout("Python tuples", lambda m: repr(m.headers() + m.pairs()), ast.literal_eval),
    Layout("shapes in prose", Maker.prose),
    Layout("shapes under plain keys", lambda m: json.dumps({"id": m.token(), "file": m.pem(), "page": m.text()}),
           json.loads),
    Layout("placeholders", Maker.placeholders),
]
YAML_LAYOUTS = [
    Layout("VCR cassette", lambda m: yaml.dump({"interactions": [m.exchange(m.payload())], "version": 1}),
           yaml.safe_load),
    Layout("Kubernetes env", lambda m: yaml.dump({"env": m.beside(m.pairs())}, sort_keys=False), yaml.safe_load, LINES),
] if yaml else []


def changes(m: Maker, old: Any, new: Any) -> Iterator[str]:
    """What differs between two loaded documents, other than a secret that became the mask."""
    if isinstance(old, (dict, list, tuple)) and type(old) is type(new) and len(old) == len(new):
        for a, b in zip(old.items(), new.items()) if isinstance(old, dict) else zip(old, new):
            yield from changes(m, a, b)
    elif isinstance(new, str) and isinstance(old, str) and old in m.inner:
        yield from changes(m, m.inner[old](old), m.inner[old](new))
    elif (type(old), old) != (type(new), new):
        is_planted = any(s and w in str(old) for w, s in m.planted.items())
        secret = isinstance(old, (str, int)) and (old in COOKIE_NAMES or is_planted)
        yield from [] if secret and isinstance(new, str) and "REDACTED" in new else [f"{old!r:.70} became {new!r:.70}"]
