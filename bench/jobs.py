"""What is timed. The first job of each command is its plain case, which the others are compared with."""
from typing import NamedTuple


class Job(NamedTuple):
    args: str
    file: str
    peer: str  # the function of peer.php and peer.js that does the nearest thing
    headline: bool = False


JOBS = [
    Job("escape", "prose.txt", "escape", True),
    Job("escape", "han.txt", "escape", True),
    Job("escape", "tokens.txt", "escape"),
    Job("escape", "prose.txt.crlf", "escape"),
    Job("escape --form", "prose.txt", "escape"),
    Job("escape -0", "prose.txt.nul", "escape"),
    Job("escape --charset latin1", "prose.txt", "escape_latin1"),

    Job("unescape", "prose.enc", "unescape", True),
    Job("unescape", "han.enc", "unescape", True),
    Job("unescape", "urls.txt", "unescape", True),
    Job("unescape", "tokens.txt", "unescape"),
    Job("unescape", "prose.enc.crlf", "unescape"),
    Job("unescape -0", "prose.enc.nul", "unescape"),
    Job("unescape --oneline", "prose.enc", "unescape_oneline"),
    Job("unescape --invalid replace", "bad.enc", "unescape_replace"),
    Job("unescape --invalid error", "prose.enc", "unescape_replace"),
    Job("unescape --charset latin1", "latin1.enc", "unescape_latin1"),

    Job("parse", "queries.txt", "parse", True),
    Job("parse", "short.txt", "parse", True),
    Job("parse", "urls.txt", "parse_url_line", True),
    Job("parse --nested", "nested.txt", "parse", True),
    Job("parse", "access.log", "parse_log"),
    Job("parse --from log", "access.log", "parse_log"),
    Job("parse", "tiny.txt", "parse"),
    Job("parse", "queries.txt.one", "parse"),
    Job("parse", "queries.txt.crlf", "parse"),
    Job("parse", "escaped.txt", "parse"),
    Job("parse", "unescaped.txt", "parse"),
    Job("parse", "bad.txt", "parse"),
    Job("parse", "wide.txt", "parse"),
    Job("parse", "repeats.txt", "parse"),
    Job("parse -0", "queries.txt.nul", "parse"),
    Job("parse -o pretty", "queries.txt", "parse_pretty"),
    Job("parse -o pairs", "queries.txt", "parse_pairs"),
    Job("parse -o lines", "queries.txt", "parse_lines"),
    Job("parse -o sh", "queries.txt", "parse_sh"),
    Job("parse --dups array", "queries.txt", "parse"),
    Job("parse --dups last", "queries.txt", "parse"),
    Job("parse --sep &amp;", "html.txt", "parse_html"),
    Job("parse --invalid replace", "bad.txt", "parse"),
    Job("parse --invalid error", "queries.txt", "parse"),
    Job("parse --charset latin1", "latin1.txt", "parse_latin1"),

    Job("stringify", "records.jsonl", "stringify", True),
    Job("stringify", "indented.json", "stringify"),
    Job("stringify", "pairs.txt", "stringify_lines"),
    Job("stringify --nested", "nested.jsonl", "stringify"),
    Job("stringify --sep &amp;", "records.jsonl", "stringify"),
    Job("stringify --charset gb18030", "records.jsonl", "stringify_gb18030"),

    Job("get q", "urls.txt", "get", True),
    Job("get q", "access.log", "get_log"),
    Job("get --oneline q", "urls.txt", "get"),
    Job("get --all q", "repeats.txt", "get_query"),
    Job("get -k utm_source -k utm_medium -k q", "urls.txt", "get_columns"),

    Job("edit --drop gclid --drop fbclid", "urls.txt", "drop", True),
    Job("edit --drop utm_*", "access.log", "drop_log"),
    Job("edit --keep *id*", "urls.txt", "keep"),
    Job("edit --set page=2", "urls.txt", "set"),
    Job("edit --sort", "urls.txt", "sort_keys"),
    Job("edit --canonical", "urls.txt", "sort_keys"),
]
