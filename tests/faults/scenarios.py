"""Calls of qs with known results, which the tests repeat under each kind of fault."""
import contextlib
import gzip
import os
import shlex
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple

from harness import BUILD, QS

FAULTY_QS = BUILD / "tests" / "faults" / "qs"
PATIENCE = 120  # seconds; only a hang should take so long
NOBODY = 65534
BLOCK = 256 << 10
BOM = b"\xef\xbb\xbf"
NO_SUCH_ALLOCATION = 99  # from shim.c
HAS_ISAL = subprocess.run([QS, "parse"], input=gzip.compress(b"a=1\n"), env={**os.environ, "PATH": "/nowhere"},
                          capture_output=True).returncode == 0


class Scenario(NamedTuple):
    command: str
    stdin: bytes
    stdout: bytes
    stderr: bytes = b""

    @property
    def words(self):
        return shlex.split(self.command)


def scenario(command, *texts):
    return Scenario(command, *(text.encode() for text in texts))


SCENARIOS = [
    scenario("escape", "é &\r\n\r\r\nlast", "%C3%A9%20%26\n%0D\nlast\n"),
    scenario("escape --charset latin1", "é\r\n", "%E9\n"),
    scenario("unescape", "%41%c3%A9%\r\n%4%41%%\n%4", "Aé%\n%4A%%\n%4\n"),
    scenario("unescape --oneline --invalid replace", "%0A€%FF\r\n", "$'\\n€\ufffd'\n"),
    scenario("parse", '/s?a=%22é&b=%FF&a=2\r\n"GET /?c=+ HTTP/2"\n', '{"a":["\\"é","2"],"b":"%FF"}\n{"c":" "}\n'),
    scenario("parse --sep '&amp;' --eq '=>' -o pairs", "a=>1&amp;b&c=>%26amp;\n", '[["a","1"],["b&c","&amp;"]]\n'),
    scenario("parse --nested --dups last", "a[b]=0&a[b]=1&a[c][]=2\n", '{"a":{"b":"1","c":["2"]}}\n'),
    scenario("parse -o sh --charset latin1", "a-b=%E9'&a_b=2\n", "QS_a_b_2='é'\\'''\nQS_a_b='2'\n"),
    scenario("parse -o lines", "a=%0A\nb=2\n", "a=$'\\n'\n--\nb=2\n"),
    scenario("parse --invalid error", "a=1\nb=%\nc=3\n", '{"a":"1"}\n{"c":"3"}\n',
             "qs: line 2: a % is not followed by two hex digits\n"),
    scenario("get -k key -k b", "a=1&%6Bey=%41\r\nc=1\nb=2", "A\t\n\t2\n"),
    scenario("count --distinct", "a=1&b=2\na=%33&a=3\n", "2\ta\t2\t3\n1\tb\t1\t2\n"),
    scenario("count a", "a=1\na=2\na=%32", "2\t2\n1\t1\n"),
    scenario("grep -n a", "b=1\na=2\r\na=3", "2:a=2\r\n3:a=3\n"),
    scenario("edit --drop 'u*' --set b=é --sort", "/s?z=1&utm=2&b#top\r\n", "/s?b=%C3%A9&z=1#top\r\n"),
    scenario("edit --canonical --add c=3", "b=+&a\n", "a=&b=%20&c=3\n"),
    scenario("stringify", "$'a\\t' = $'\\x41'\r\n--\r\n$'flag'\nb=é", "a%09=A\nflag&b=%C3%A9\n"),
    scenario("stringify --charset latin1 --url /s", "é=è\n", "/s?%E9=%E8\n"),
    scenario("stringify --nested",
             '[ {"\\u0061": {"b": [-1.5e+3]}},\r\n{"c":"\\ud83d\\ude00","d":true} ]\n[["e",null]]',
             "a%5Bb%5D%5B0%5D=-1.5e%2B3\nc=%F0%9F%98%80&d=true\ne=\n"),
    scenario("stringify", '{"a":{"b":1}}\n{"c":nul}\n{"d":10}\n', "d=10\n",
             "qs: line 1: key 'a': its value is nested, which needs --nested (line 1, column 6)\n"
             "qs: line 2: expected a JSON value (line 2, column 6)\n"),
]


def with_faults(faults):
    return {**os.environ, **{name: str(value) for name, value in faults.items()}}


def run_faulty(words, stdin=b"", **environment):
    """Runs the qs that has shim.c in it. Its stdin is a file, so each read is as long as it may be."""
    with tempfile.TemporaryFile() as source:
        source.write(stdin)
        source.seek(0)
        return subprocess.run([FAULTY_QS, *words], stdin=source, env=with_faults(environment), capture_output=True,
                              timeout=PATIENCE)


def run_interrupted(words, write_number, interruption, faults=(), **options):
    """Calls `interruption` with the process while that is stopped before a write, and then lets it go on."""
    with tempfile.TemporaryFile() as stdout, subprocess.Popen(  # a pipe could fill before that write
            [FAULTY_QS, *words], env=with_faults(dict(faults, FAULT_STOP=write_number)), stdout=stdout,
            stderr=subprocess.PIPE, **options) as process:
        os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        try:
            interruption(process)
        finally:
            process.send_signal(signal.SIGCONT)
        _, stderr = process.communicate(timeout=PATIENCE)
        stdout.seek(0)
        return subprocess.CompletedProcess(words, process.returncode, stdout.read(), stderr)


def outcome(result):
    return result.returncode, result.stdout, result.stderr


def as_nobody():
    """For preexec_fn: root may read and write anything."""
    if os.geteuid() == 0:
        os.setgid(NOBODY)
        os.setuid(NOBODY)


def run_unprivileged(*words):
    """The program is opened first, since its folder may be closed to that user."""
    with open(QS, "rb") as program:
        return subprocess.run([f"/proc/self/fd/{program.fileno()}", *words], pass_fds=[program.fileno()],
                              preexec_fn=as_nobody, capture_output=True, timeout=PATIENCE)


def numbered(template, count):
    return b"".join(template % number for number in range(count))


class FolderTest(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        stack.callback(os.chdir, os.getcwd())
        os.chdir(folder)

    def make(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text)
        return name


class ScenarioTest(unittest.TestCase):
    def assert_as_in(self, scenario, result):
        self.assertEqual((result.stdout, result.stderr, result.returncode),
                         (scenario.stdout, scenario.stderr, 3 if scenario.stderr else 0))

    def play(self, scenario, **environment):
        with self.subTest(scenario.command, **environment):
            self.assert_as_in(scenario, run_faulty(scenario.words, scenario.stdin, **environment))
