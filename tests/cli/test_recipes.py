"""Runs what docs/recipes.md shows. A block whose fence has a second word is a file of that name."""
import contextlib
import http.client
import re
import subprocess
import unittest
from urllib.parse import parse_qs, urlsplit

from harness import SOURCE
from shell import HAS_LISTEN, PATIENCE, ShellTest

PAGE = (SOURCE / "docs" / "recipes.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w+) ?(.*)\n((?:.*\n)*?)```$", PAGE, re.MULTILINE)
FILES = {name: text for _, name, text in BLOCKS if name}
SESSIONS = [text for _, name, text in BLOCKS if not name]
QUERY = "b=1&a=2&b=3"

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
                    self.check_session(session)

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


@unittest.skipUnless(HAS_LISTEN, "built without listen")
class Login(RecipeTest):
    def log_in(self, redirect):
        """Plays the browser, coming back with this query. Gives the script's status, stdout and last words."""
        script = self.start("sh", "login.sh", PORT="0", TIMEOUT=str(PATIENCE))
        script.stderr.readline()
        asked = parse_qs(urlsplit(script.stderr.readline().strip()).query)
        path = urlsplit(asked["redirect_uri"][0]).path
        connection = http.client.HTTPConnection("127.0.0.1", listening_port(script), timeout=PATIENCE)
        with contextlib.closing(connection) as browser:
            browser.request("GET", f"{path}?{redirect.format(state=asked['state'][0])}")
            self.assertEqual(browser.getresponse().read().strip(), b"You can close this tab.")
        printed = script.communicate()
        return script.returncode, *printed

    def test_prints_the_code(self):
        self.assertEqual(self.log_in("code=4%2F0A%27&state={state}"), (0, "4/0A'\n", ""))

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
