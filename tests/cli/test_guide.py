"""Runs what the guide and the README show. A block whose fence has a second word is a file of that name."""
import base64
import contextlib
import hashlib
import http.client
import json
import re
import subprocess
import unittest
from urllib.parse import parse_qsl, urlsplit

from harness import SOURCE
from shell import HAS_LISTEN, PATIENCE, ShellTest, needs

PAGE = (SOURCE / "docs" / "guide.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w+) ?(.*)\n((?:.*\n)*?)```$", PAGE, re.MULTILINE)
FILES = {name: text for _, name, text in BLOCKS if name}
SESSIONS = [text for _, name, text in BLOCKS if not name]
README = (SOURCE / "README.md").read_text(encoding="utf-8")
QUERY = "b=1&a=2&b=3"

# What a session needs, by a word in it.
PROGRAMS = {"count-all.sh": "parallel", "gzip": "gzip", "sqlite3": "sqlite3"}

# Prints the value of each expression on the command line, as the page says that it is shown.
NODE_SCRIPT = """
const querystring = require('querystring');
for (const expression of process.argv.slice(1)) {
    const p = new URLSearchParams(process.env.p);
    const value = eval(expression) ?? p.toString();
    console.log(typeof value == 'string' ? value : JSON.stringify(value));
}
"""


def node_table():
    """For each row: the call in Node, its result, the command, and its result."""
    rows = []
    for line in re.findall(r"^\| (`.*) \|$", PAGE, re.MULTILINE):
        cells = [cell.strip("`").replace(r"\|", "|") for cell in line.split(" | ")]
        rows.append((cells[0], cells[2], cells[1], cells[2]) if len(cells) == 3 else tuple(cells[:4]))
    assert rows
    return rows


def listening_port(process):
    return int(re.fullmatch(r"qs: listening on http://127\.0\.0\.1:(\d+)/\n", process.stderr.readline())[1])


class RecipeTest(ShellTest):
    def setUp(self):
        super().setUp()
        for name, text in FILES.items():
            (self.folder / name).write_text(text, encoding="utf-8")

    def start(self, *words, **variables):
        """It must end by itself, as it does with a --timeout."""
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        process = stack.enter_context(subprocess.Popen(
            words, cwd=self.folder, env={**self.environment, **variables}, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"))
        stack.callback(process.kill)
        return process


class Recipes(RecipeTest):
    def test_sessions(self):
        for session in SESSIONS:
            if "$API" not in session:
                with self.subTest(session):
                    needs(*(program for word, program in PROGRAMS.items() if word in session))
                    self.check_session(session)

    def test_readme(self):
        self.check_session(re.search(r"^```console\n(.*?)^```", README, re.MULTILINE | re.DOTALL)[1])

    def test_contents_list_every_section(self):
        self.assertEqual(re.findall(r"^  - \[(.*)\]", PAGE, re.MULTILINE), re.findall(r"^## (.*)", PAGE, re.MULTILINE))

    @unittest.skipUnless(HAS_LISTEN, "built without listen")
    def test_curl(self):
        count = len(FILES["received"].splitlines())
        server = self.start("qs", "listen", "--port", "0", "--count", str(count), "--timeout", str(PATIENCE))
        session = "".join(session for session in SESSIONS if "$API" in session)
        self.check_session(session, API=f"http://127.0.0.1:{listening_port(server)}", no_proxy="*")
        self.assertEqual(server.communicate(), (FILES["received"], ""))

    def test_cgi_script_turns_away_a_refused_query(self):
        result = self.run_program("sh", "hello.cgi", QUERY_STRING="name=%00")
        self.assertEqual(result.stdout, b"Status: 400 Bad Request\n\n")

    def test_table_is_true_of_qs(self):
        for _, _, command, result in node_table():
            with self.subTest(command):
                self.check_session(f"$ {command}\n{result}", p=QUERY)

    def test_table_is_true_of_node(self):
        calls, results, _, _ = zip(*node_table())
        self.assertEqual(tuple(self.output_of("node", "-e", NODE_SCRIPT, *calls, p=QUERY).splitlines()), results)


class ManyMachines(RecipeTest):
    """Only on the host ":", which is this machine, with no SSH."""

    def test_a_file_without_the_key_adds_nothing(self):
        needs("parallel")
        self.assertEqual(self.output_of("sh", "count-all.sh", ":", "links.md"), "")

    def test_a_missing_file_gives_no_sum(self):
        needs("parallel")
        result = self.run_program("sh", "count-all.sh", ":", "access.log", "missing.log")
        self.assertEqual((result.returncode != 0, result.stdout), (True, b""))


class PreCommitHook(RecipeTest):
    def git(self, *words):
        return self.output_of("git", "-c", "user.name=Ann", "-c", "user.email=ann@example.com", *words)

    def test_cleans_what_is_staged_and_commits_nothing_else(self):
        needs("bash")
        self.environment = {name: value for name, value in self.environment.items() if not name.startswith("GIT_")}
        self.git("init", "--quiet")
        hook = self.folder / ".git" / "hooks" / "pre-commit"
        hook.parent.mkdir(exist_ok=True)
        (self.folder / "pre-commit").rename(hook).chmod(0o755)
        page = self.folder / "-my [1].md"
        page.write_text("[a](/p?id=7&utm_id=1)\n")
        (self.folder / "link.md").symlink_to("nowhere")
        self.git("add", "--", page.name, "link.md")
        page.write_text("[a](/p?id=7&utm_id=1)\nnot staged\n")
        self.git("commit", "--quiet", "--message", "Add a page")
        self.assertEqual(self.git("show", f"HEAD:{page.name}"), "[a](/p?id=7)\n")
        self.assertEqual(page.read_text(), "[a](/p?id=7)\nnot staged\n")


@unittest.skipUnless(HAS_LISTEN, "built without listen")
class Login(RecipeTest):
    def setUp(self):
        super().setUp()
        needs("curl", "openssl")
        self.server = self.start("qs", "listen", "--port", "0", "--path", "/token", "--reply", "TOKEN",
                                 "--count", "1", "--timeout", str(PATIENCE))
        self.environment.update(AUTH=f"http://127.0.0.1:{listening_port(self.server)}", no_proxy="*")

    def log_in(self, redirect):
        """Plays the browser, coming back with this query. Gives the script's status, stdout and last words."""
        script = self.start("sh", "login.sh", PORT="0", TIMEOUT=str(PATIENCE))
        script.stderr.readline()
        self.asked = dict(parse_qsl(urlsplit(script.stderr.readline().strip()).query))
        path = urlsplit(self.asked["redirect_uri"]).path
        connection = http.client.HTTPConnection("127.0.0.1", listening_port(script), timeout=PATIENCE)
        with contextlib.closing(connection) as browser:
            browser.request("GET", f"{path}?{redirect.format(state=self.asked['state'])}")
            self.assertEqual(browser.getresponse().read().strip(), b"You can close this tab.")
        stdout, stderr = script.communicate()
        return script.returncode, stdout.strip(), stderr

    def test_trades_the_code_and_the_verifier_for_a_token(self):
        self.assertEqual(self.log_in("code=4%2F0A%27&state={state}"), (0, "TOKEN", ""))
        form = json.loads(self.server.communicate()[0])
        self.assertEqual((form["code"], form["redirect_uri"]), ("4/0A'", self.asked["redirect_uri"]))
        self.assertRegex(form["code_verifier"], r"\A[\w.~-]{43,128}\Z")
        challenge = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        self.assertEqual(self.asked["code_challenge"], challenge.decode().rstrip("="))

    def test_fails_on_a_wrong_or_missing_state(self):
        self.assertEqual(self.log_in("code=1&state=other"), (1, "", "login: wrong state\n"))
        self.assertEqual(self.log_in("code=1"), (1, "", "login: wrong state\n"))

    def test_fails_when_denied(self):
        self.assertEqual(self.log_in("error=access_denied&state={state}"), (1, "", "login: access was denied\n"))

    def test_fails_on_a_timeout(self):
        result = self.run_program("sh", "login.sh", PORT="0", TIMEOUT="0.01")
        self.assertEqual((result.returncode, result.stdout), (1, b""))
        self.assertIn(b"timed out", result.stderr.splitlines()[-1])


if __name__ == "__main__":
    unittest.main()
