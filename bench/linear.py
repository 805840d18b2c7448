"""Measure how the cost of one line grows, when it repeats a fragment that makes a reader look ahead or back.

Prints the commands and lines that are slow or not linear, and ends with status 1 if there is one.
"""
import argparse
import math
import resource
import signal
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

MIB = 1 << 20
SIZES = (1, 8)  # MiB
MOST_GROWTH = 20  # eight times the input misses the cache more often, but a square law gives 64
NOISE = 0.1  # seconds; growth up to here says nothing
SLOW = 2  # seconds for the larger line

COMMANDS = [
    "parse",
    "edit --drop a",
    "edit --deep --drop a",
    "edit --only * --set s=1",
    "get --field url --field host --field time --field status --field line -k a",
    "count",
    "count --field host --only *",
    "count a --all --field url",
    "grep b=2",
    "redact",
]
TEXT = "see x=1 "  # makes the line text
LOG = '::1 - - [02/Jan/2027:10:00:00 +0000] "GET /?a=1 HTTP/1.1" 200 5 '

# What the line starts with, and the fragments that are repeated after that.
LINES = {
    "": ["?", "(", "\\", '"', "a=", "a=1&", "a=1&amp;", "&amp;", '"GET ', '"GET /"x', '\\"A ', "A ", " HTTP/1", "a:"],
    TEXT: [
        "?", "(", "\\", '"', "&", "a=", "/", "a.", "#", "://", "/p?", "?a=", "&#1", "\\u0026", "中",
        "/p?a=1) ", "/p?a=1|", "/p?a=1'", "/p?a=1,", "/p?a=(", "](/p?a=1 ", "](/p?a=(", '"/p?a=1 ', 'href="/p?a=1 ',
        "a=1&b=2 ", "a=1&b=2,", "a=1&b=2|", "a=1#x&", "a=1)&b=2", "http://a/,", "http://a/ ", "http://a/?", "/a/#a=",
        "#(~~http://a/", "#a=中h://a", "h://a<.](", "](h://a ", "h://a](", "{#&b=",
        "](/a|", "<a b='/p?a=1' ",
        "\"value\":'a ", '"token":"', "token=(", "a[", "[token] => a ", "a@tcp(", "1:",
    ],
    TEXT + "http://a/?b=": [",a", "a:", ";", "&&", "~", ".", ")", "%3Fb%3D", "?b=", "%253Fa%253D1%2526", "/p?a=1%20"],
    "see ": ["http://a/ ", "http://a/? "],
    "/p?b=": ["?b=", "#b=", "%25", "%2Fp%3Fa%3D1%20"],
    LOG: ['"http://a/?a=1" ', "a=1&b=2 "],
    "a,b\n": ["/p?a=1,", '"/p?a=1",', '""'],
    "#Fields: cs-uri-stem cs-uri-query cs(Host)\n/p a=1 ": ["/p?a=1 ", '"'],
    "/s?a=1": ["&a=", "?a=", "&token=", " &a=", "@", "://", "%2525", "&amp;amp;"],
    "http://": ["@", "a:", "a:b@", "://"],
    # The reader of each format. `token` is there so that redact's filter lets the record through.
    'see token=S /?a=1 ': [
        "'", '"', "`", "[", "{", "(", "<", "['", "('a',", '{"a":', "{a:", "[]", "\\\\", '\\"', "\x1b[", "%25", "%3D",
        "--", "--a ", "--token ", "-u ", "@", "a:b@", "://", "?a=", "&a=", "token=", "token:", "token: '", "Bearer ",
        "eyJ", "eyJ.", "ghp_", "sk-", "-----BEGIN ", "${", "a ", " ",
        "<a", "<a ", "<a>", "</a>", "<a b=", '<a b="', "<token>", "<token><a>", "<script>", "<![CDATA[", "<!--",
        "[a](", "[a](/?a=1)", "](<", "<http://a/?a=1|",
    ],
    '{"token":"S","u":"/?a=1",': ['"a":1,', '"a":', '"', '"a":"/?a=1",', '"token":1,', '"a":{},', '"name":"token",'],
    '{"token":[': ["1,", '"a",', "[],", '["token","S"],', '{"name":"token","value":"S"},'],
    '{"u":"/?a=1&token=S ': ["\\\\", '\\"', "\\n", "\\u0026a=", '{\\"a\\":', "\\ntoken: a"],
    '{"request":{"method":"GET","url":"/?a=1","queryString":[': ['{"name":"a","value":"1"},'],
    "[": ['{"method":"GET","url":"/?a=1&token=S"},'],
    "at=info token=S path=/?a=1 ": ["a=1 ", 'a="', 'a="b" ', "token=S ", "path=/?a=1 "],
    LOG + "token=S ": ['"', '"-" ', "[", "- ", "#22"],
    "curl 'http://a/?a=1&token=S' ": ["'", '"', "'\\''", "$'", '^"', "^", "-H ", "-H 'a: b' ", "-u a:b ", "-d a=1 "],
    "<a token=S href=/?a=1 ": ["b ", "b=1 ", "b='", "token=S "],
    "token: ": ["a: ", "- ", "'", '"', "[", " #"],
    # Records that span lines.
    "a: /?a=1\n": [
        "token:\n", "token: |\n", "token: '\n", 'token="\n', "a: '\n", "name: token\n", "- name: a\n", " value: a\n",
        " token: S\n", " /?a=1\n", "{\n", "[\n", " {\n", '"a": {\n', '"a": "/?a=1",\n', "}\n", "\n", "--\n",
        "<token>\n", "<a\n", "-----BEGIN PRIVATE KEY-----\n", 'Content-Disposition: form-data; name="token"\n',
    ],
    "{\n": ['  "a": "/?a=1&token=S",\n', '  "token": {\n', "  {\n"],
    "a: /?a=1&token=S\n b:\n": [
        ' "a": {\n', ' "x"\n }, [\n', " <a\n", " <a b\n  c\n", " a: '\n", " name: a\n", "  a\n",
    ],
    "<p><a href=/?a=1&token=S>": ["<a>", '<a b="c">x</a>', "<a>>", "<a <", '<a href="/?a=1&token=S">'],
    "token:\n": ["- a\n", "  a: b\n", "\n"],
    "id,url,token\n1,/?a=1,S\n": [",", '"', '"\n', '1,"\n', '1,"/?a=1",S\n', '1,/?a=1,"S\n'],
}
# Lines that are each indented more than the one before.
RISING = ["a:", "token:", "name: token", "- value: /?a=1", "{", '"token": {', '"a": [', "<token>", "<a"]


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(command: list[str], file: Path, limit: int) -> float:
    """Seconds of CPU time, or infinity if that passes the limit."""
    start = children_time()
    run = subprocess.run([*command, "-j", "1", "-f", file], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (limit, limit)))
    if run.returncode == -signal.SIGKILL:
        return math.inf
    if run.returncode not in (0, 1, 3):
        sys.exit(f"{command} ended with {run.returncode} on a line that starts {file.read_bytes()[:80]!r}")
    return children_time() - start


def repeated(head: str, fragment: str, size: int) -> bytes:
    return head.encode() + fragment.encode() * (size // len(fragment.encode())) + b"\n"


def rising(line: str, size: int) -> bytes:
    return "".join(" " * indent + line + "\n" for indent in range(math.isqrt(2 * size))).encode()


def inputs() -> Iterator[tuple[str, Callable[[int], bytes]]]:
    """A name for each, and what makes it in a given size."""
    for head, fragments in LINES.items():
        for fragment in fragments:
            yield f"{head!r} + {fragment!r}...", partial(repeated, head, fragment)
    for line in RISING:
        yield f"{line!r}, further in on each line", partial(rising, line)


def measure(qs: str, commands: list[str], name: str, make: Callable[[int], bytes], folder: Path,
            shows_all: bool) -> bool:
    """Returns whether every command was quick and linear."""
    small_file, large_file = (folder / str(size) for size in SIZES)
    for file, size in zip((small_file, large_file), SIZES):
        file.write_bytes(make(size * MIB))
    all_are_good = True
    for command in commands:
        small = cost([qs, *command.split()], small_file, 1)
        large = cost([qs, *command.split()], large_file, 2 * SLOW) if small < math.inf else math.inf
        is_good = large < min(SLOW, max(NOISE, MOST_GROWTH * small))
        all_are_good &= is_good
        if shows_all or not is_good:
            print(f"{1000 * small:9.0f} {1000 * large:9.0f}  {name}  qs {command}", flush=True)
    return all_are_good


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qs")
    parser.add_argument("--all", action="store_true", help="print every measurement")
    parser.add_argument("--command", action="append", help="run this command, and not the usual ones")
    parser.add_argument("--only", default="", help="use the lines whose name holds this text")
    arguments = parser.parse_args()
    print(*(f"{size} MiB: ms" for size in SIZES), " line and command")
    with tempfile.TemporaryDirectory() as folder:
        results = [measure(arguments.qs, arguments.command or COMMANDS, name, make, Path(folder), arguments.all)
                   for name, make in inputs() if arguments.only in name]
    print(f"{sum(results)} of {len(results)} lines are quick and linear")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
