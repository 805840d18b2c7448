"""Random URLs, and the formats that carry them.

A carrier writes a line around a URL. So the right answer needs no second parser: an edited line must be,
byte for byte, what the carrier writes around the edited URL.
"""
import csv
import html
import io
import json
import string
from typing import Callable, NamedTuple
from urllib.parse import quote, unquote
from xml.sax import saxutils

KEYS = "q id page lang sort v ref country_code f%5Bsize%5D utm_source utm_id utm%5Fterm %71".split()
AFTER_WORDS = " é日&=%\"-_.,/:';#?()+"
APACHE_TIME = "[02/Jan/2027:10:00:00 +0000]"


class Link(NamedTuple):
    """A key is encoded text. So is a value, or else it is another Link."""
    address: str
    pairs: list
    fragment: str

    def query(self):
        return "&".join(f"{key}={encoded(value)}" for key, value in self.pairs)

    def text(self):
        return self.address + "?" * bool(self.pairs) + self.query() + self.fragment

    def target(self):
        return "/" + self._replace(fragment="").text().split("/", 3)[3]

    def decoded(self):
        return [[unquote(key), unquote(encoded(value))] for key, value in self.pairs]

    def first(self, wanted):
        return next((value for key, value in self.decoded() if key == wanted), None)

    def dropping(self, prefix, deep=False):
        return self._replace(pairs=[
            (key, value.dropping(prefix, deep) if deep and isinstance(value, Link) else value)
            for key, value in self.pairs if not unquote(key).startswith(prefix)])

    def renaming(self, old, new):
        return self._replace(pairs=[(new if unquote(key) == old else key, value) for key, value in self.pairs])

    def setting(self, wanted, value):
        place = next((place for place, (key, _) in enumerate(self.pairs) if key == wanted), len(self.pairs))
        others = [pair for pair in self.pairs if pair[0] != wanted]
        return self._replace(pairs=[*others[:place], (wanted, value), *others[place:]])


def encoded(value):
    return quote(value.text(), safe="") if isinstance(value, Link) else value


def random_link(rng, raw, depth=0):
    """Its values leave the punctuation in `raw` unescaped."""
    def word():
        return "".join(rng.choices(string.ascii_lowercase + string.digits, k=rng.randint(1, rng.choice([6, 6, 70]))))

    def pair():
        if depth < 2 and rng.random() < 0.08:
            return "next", random_link(rng, "", depth + 1)
        words = [word() + rng.choice(AFTER_WORDS) for _ in range(rng.randrange(4))]
        return rng.choice(KEYS), quote("".join(words) + word(), safe=raw)

    return Link(f"https://{word()}.example/{word()}", [pair() for _ in range(rng.randint(1, 6))],
                rng.choice(["", "", "#top"]))


class Carrier(NamedTuple):
    name: str
    write: Callable  # makes a line from a Link
    raw: str = ",/:"  # punctuation that a value may hold unescaped here
    head: str = ""  # the lines above the first URL
    has_header: bool = False  # the last of those lines names the columns
    is_log: bool = False  # an edit that adds pairs needs no --only, and leaves the referrer alone
    ampersand: str = "&"  # how the carrier spells it
    new_ampersand: str = "&"  # how qs does, in a URL that has none to copy
    percent: str = "%"  # how the carrier spells it in a URL


def row(*cells, delimiter=",", quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="").writerow(cells)
    return text.getvalue()


def json_as_go_writes(value):
    return "".join(f"\\u{ord(c):04x}" if c in "&<>" else c for c in json.dumps(value))


def anchor(link):
    return f'<a href="{html.escape(link.text())}" class="x">Q&amp;A</a>'


def text_carrier(name, template, **settings):
    return Carrier(name, lambda link: template.replace("URL", link.text()), **settings)


def log_carrier(name, template, **settings):
    def write(link):
        line = template.format(url=link.text(), target=link.target(), query=link.query() or "-", time=APACHE_TIME,
                               absolute=link._replace(fragment="").text())
        return line.replace("%", settings.get("percent", "%"))
    return Carrier(name, write, is_log=True, **{"raw": ",/:'", **settings})


MARKUP = {"ampersand": "&amp;", "new_ampersand": "&amp;"}
CARRIERS = [
    Carrier("a list", Link.text, "/:'"),
    Carrier("JSON", lambda link: json.dumps({"msg": "is it up?", "url": link.text(), "status": 200}), ",/:';()"),
    Carrier("JSON from Go", lambda link: json_as_go_writes({"uri": link.target(), "n": 1}), ",/:'",
            ampersand="\\u0026"),
    Carrier("JSON from PHP", lambda link: json.dumps([7, link.text()]).replace("/", "\\/")),
    Carrier("a message in JSON", lambda link: json.dumps({"msg": f"{link.text()} failed, tries=3"}), "/:"),
    Carrier("JSON inside JSON", lambda link: json.dumps({"log": json.dumps({"url": link.text(), "n": 1}) + "\n"})),
    Carrier("JSON from Go inside JSON", lambda link: json.dumps({"log": json_as_go_writes([link.text(), "a"])}),
            ampersand="\\\\u0026"),
    Carrier("HTML inside JSON", lambda link: json.dumps({"body": anchor(link), "n": 1}), ",/:'", **MARKUP),
    Carrier("HTML inside JSON from Go", lambda link: json_as_go_writes({"body": anchor(link)}),
            ampersand="\\u0026amp;", new_ampersand="&amp;"),
    Carrier("JSON inside HTML", lambda link: f'<p data-x="{html.escape(json.dumps({"u": link.text()}))}">', **MARKUP),
    Carrier("HTML", lambda link: f"<li>{anchor(link)}</li>", ",/:'", **MARKUP),
    Carrier("XML", lambda link: f"  <url><loc>{saxutils.escape(link.text())}</loc></url>",
            head='<?xml version="1.0"?>\n', **MARKUP),
    Carrier("an XML attribute", lambda link: f"<link url={saxutils.quoteattr(link.text())}/>", ",/:'", **MARKUP),
    text_carrier("CSS", ".a { background: url(URL) no-repeat; }"),
    text_carrier("CSS with quotes", "@import url('URL');"),
    text_carrier("SQL", "INSERT INTO hits VALUES (7, 'URL', 'ok');", raw=",/:;"),
    text_carrier("YAML", "  - url: URL  # checked", head="links:\n"),
    text_carrier("YAML in flow style", "- {url: 'URL', n: 1}"),
    text_carrier("Markdown", "Read [the guide](URL), then ask (why not?).", head="# Notes\n\n"),
    text_carrier("Markdown with a title", '![a](URL "A title")'),
    text_carrier("reStructuredText", "See `the guide <URL>`_."),
    text_carrier("prose", "It moved (see URL). Is a=1 right?"),
    text_carrier("Chinese prose", "请看URL。谢谢！", head="说明 文件\n"),
    text_carrier("shell", "curl -s 'URL' | jq ."),
    text_carrier("logfmt", "at=info url=URL status=403 took=3ms"),
    text_carrier("TSV", "URL\t200\tok"),
    text_carrier("syslog", "Jan  2 10:00:00 web app[71]: fetched URL in 3 ms"),
    Carrier("CSV", lambda link: row(link.text(), "1200", "0.43"), "/:;", "# Report\n\nPage,Views,Rate\n",
            has_header=True),
    Carrier("CSV with quotes", lambda link: row("7", link.text(), "a,b", quoting=csv.QUOTE_ALL), head="n,Page,x\n",
            has_header=True),
    Carrier("CSV with no header", lambda link: row("2027-01-02", link.target(), "200"), "/:"),
    Carrier("CSV with semicolons", lambda link: row(link.text(), "0,43", delimiter=";"), head="Page;Rate\n",
            has_header=True),
    log_carrier("Apache", '192.0.2.1 - - {time} "GET {target} HTTP/1.1" 200 5 "{url}" "curl/8"'),
    log_carrier("nginx through syslog", 'Jan  2 10:00:00 web nginx: ::1 - - {time} "POST {target} HTTP/2.0" 200 5 "-"'),
    log_carrier("ELB", 'https 2027-01-02T10:00:00.1Z app/lb/5 192.0.2.1:28 10.0.0.1:80 0.0 0.1 0.0 200 200 34 366 '
                       '"GET {absolute} HTTP/1.1" "curl/8" - - "Root=1-58" "-"'),
    log_carrier("HAProxy", 'Jan  2 10:00:00 lb haproxy[14]: 192.0.2.1:33 [02/Jan/2027:10:00:00.655] in web/a 1/0/3/6/9 '
                           '200 27 - - ---- 1/1/1/1/0 0/0 {{a.example}} "GET {target} HTTP/1.1"'),
    log_carrier("IIS", "2027-01-02 10:00:00 GET /p {query} HTTP/1.1 {url} 200", raw=",/:", has_header=True,
                head="#Version: 1.0\n"
                     "#Fields: date time cs-method cs-uri-stem cs-uri-query cs-version cs(Referer) sc-status\n"),
    log_carrier("CloudFront", "2027-01-02\t10:00:00\tGET\t/p\t200\t{url}\tcurl/8\t{query}\t-\tHit", raw=",/:",
                has_header=True, percent="%25",
                head="#Version: 1.0\n#Fields: date time cs-method cs-uri-stem sc-status cs(Referer) cs(User-Agent) "
                     "cs-uri-query cs(Cookie) x-edge-result-type\n"),
]
