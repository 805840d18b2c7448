"""What a reply holds: its date, and the status, headers and body that the user chose."""
import time
import unittest
from email.utils import formatdate, parsedate_to_datetime

from harness import qs
from listen.fixtures import ListenTest, eventually, get, head

CORS = "Access-Control-Allow-Origin"


class Date(ListenTest):
    def test_every_final_reply_has_the_current_date(self):
        server = self.serve("--path", "/ok")
        for request in get("/ok"), get("/no"), head("HEAD /"), head("OPTIONS /"), b"?":
            before = time.time()
            date = server.connect().send(request).reply().headers["Date"]
            seconds = parsedate_to_datetime(date).timestamp()
            self.assertEqual(date, formatdate(seconds, usegmt=True))
            self.assertTrue(before - 2 <= seconds <= time.time(), date)

    def test_the_date_advances(self):
        client = self.serve().connect()
        first = client.send(get("/")).reply().headers["Date"]
        eventually(lambda: client.send(get("/")).reply().headers["Date"] != first)


class Chosen(ListenTest):
    def raw_reply(self, *options):
        """The lines of a reply, without its date."""
        lines = self.serve(*options).connect().send(get("/", "Connection: close")).rest().decode().split("\r\n")
        return [line for line in lines if not line.startswith("Date: ")]

    def test_a_redirect(self):
        self.assertEqual(self.raw_reply("--reply-status", "302", "--reply-header", "Location:/done?a=é\t"), [
            "HTTP/1.1 302 Found", "Content-Type: text/plain; charset=utf-8", "Content-Length: 2",
            "Cache-Control: no-store", "Connection: close", "Location: /done?a=é", "", "OK",
        ])

    def test_headers_repeat_and_replace_the_defaults(self):
        headers = ["content-type: text/html", "CACHE-CONTROL: max-age=1", "Set-Cookie: a", "Set-Cookie: b", "Empty: "]
        self.assertEqual(self.raw_reply("--reply-status", "299", *(f"--reply-header={line}" for line in headers)),
                         ["HTTP/1.1 299 ", "Content-Length: 2", "Connection: close", *headers, "", "OK"])

    def test_statuses_without_a_body(self):
        for status, length in ("204", []), ("304", []), ("205", ["Content-Length: 0"]):
            self.assertEqual(self.raw_reply("--reply-status", status)[1:],
                             [*length, "Cache-Control: no-store", "Connection: close", "", ""])

    def test_only_records_get_the_status_and_options_gets_the_headers_too(self):
        server = self.serve("--path", "/ok", "--reply-status", "500", "--reply-header", f"{CORS}: *")
        client = server.connect()
        replies = [client.send(head(line)).reply() for line in ["GET /ok?a=1", "OPTIONS /ok", "HEAD /ok", "GET /no"]]
        self.assertEqual([(reply.status, reply.headers.get(CORS)) for reply in replies],
                         [(500, "*"), (204, "*"), (204, None), (404, None)])
        self.assertEqual(server.records(), ['{"a":"1"}'])

    def assert_usage_error(self, *words):
        result = qs("listen", "--port", "0", "--timeout", "0.01", *words)
        self.assertEqual(result.returncode, 2, words)
        self.assertRegex(result.stderr.decode(), rf"\Aqs: {words[0]} [^\r\n]*\n\Z")

    def test_a_header_that_http_does_not_allow_is_a_usage_error(self):
        controls = [f"A: b{chr(code)}" for code in [*range(1, 9), *range(10, 32), 127]]
        for line in ["", "A", ": b", "A : b", " A: b", "A\n: b", "é: b", "A/B: c", "A: b\r\nC: d", *controls]:
            self.assert_usage_error("--reply-header", line)

    def test_what_would_break_the_framing_is_a_usage_error(self):
        for name in "Content-Length", "transfer-encoding", "CONNECTION", "Keep-Alive", "Date":
            self.assert_usage_error("--reply-header", f"{name}: 1")
        for status in "0", "100", "101", "199", "600", "2xx", "":
            self.assert_usage_error("--reply-status", status)
        self.assert_usage_error("--reply-status", "204", "--reply", "text")


if __name__ == "__main__":
    unittest.main()
