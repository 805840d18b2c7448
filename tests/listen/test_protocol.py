"""HTTP as raw sockets see it: replies, connections, and each way to be refused."""
import socket
import time
import unittest

from listen.fixtures import FORM, KIB, MIB, ListenTest, chunked, get, head, post

CHUNKED = "Transfer-Encoding: chunked"

# After these the next request cannot be found, or should not be trusted.
FATAL = {
    "not HTTP": (400, b"hello\r\n\r\n"),
    "TLS": (400, b"\x16\x03\x01\x02\x00"),
    "HTTP/0.9": (400, b"GET /\r\n\r\n"),
    "HTTP/2.0": (400, b"GET / HTTP/2.0\r\nHost: test\r\n\r\n"),
    "HTTP/2 preface": (400, b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"),
    "CONNECT": (400, head("CONNECT test:80")),
    "no Host": (400, b"GET / HTTP/1.1\r\n\r\n"),
    "two Hosts": (400, get("/", "Host: other")),
    "space in the URL": (400, get("/a b")),
    "control in the URL": (400, get("/\x1b")),
    "high byte after the URL": (400, b"GET / \xe9HTTP/1.0\r\n\r\n"),
    "space in a name": (400, get("/", "Content-Length : 0")),
    "two lengths": (400, post("/", b"a", FORM, "Content-Length: 2")),
    "length and chunks": (400, post("/", b"0\r\n\r\n", FORM, CHUNKED)),
    "compressed chunks": (400, head("POST /", FORM, "Transfer-Encoding: gzip, chunked") + b"0\r\n\r\n"),
    "chunks in HTTP/1.0": (400, chunked("/", b"a").replace(b"HTTP/1.1", b"HTTP/1.0")),
    "bad chunk size": (400, head("POST /", FORM, CHUNKED) + b"x\r\n"),
    "overlong chunk": (400, head("POST /", FORM, CHUNKED) + b"1\r\nabc0\r\n\r\n"),
    "large body": (413, post("/", b"x" * (16 * MIB + 1))),
    "large chunks": (413, chunked("/", b"x" * (16 * MIB), b"x")),
    "large body, announced": (413, head("POST /", FORM, "Expect: 100-continue", f"Content-Length: {1 << 63}")),
    "long URL": (414, get("/" + "x" * 64 * KIB)),
    "another Expect": (417, get("/", "Expect: 200-ok")),
    "long header": (431, get("/", "Cookie: " + "x" * 64 * KIB)),
    "many headers": (431, get("/", *["a:"] * 20000)),
}

# After these the connection goes on.
RECOVERABLE = {
    "HEAD": (204, head("HEAD /ok?a=1")),
    "OPTIONS": (204, head("OPTIONS *")),
    "favicon": (204, get("/favicon.ico?v=2")),
    "stray %": (400, get("/ok?a=%")),
    "not UTF-8": (400, post("/ok?a=1", b"b=%FF")),
    "another path": (404, get("/ok/?a=1")),
    "another path, with a body": (404, post("/no", b"a=1")),
}


class Replies(ListenTest):
    def test_the_reply_is_fixed_plain_text(self):
        reply = self.serve("--reply", "Done ✓").connect().send(get("/?a=<b>")).reply()
        del reply.headers["Date"]
        self.assertEqual(reply, (200, {
            "Content-Type": "text/plain; charset=utf-8", "Content-Length": "8", "Cache-Control": "no-store",
            "Connection": "keep-alive", "Keep-Alive": "timeout=5",
        }, "Done ✓".encode()))

    def test_a_path_matches_raw_or_decoded(self):
        server = self.serve("--path", "/a b+")
        urls = ["/a%20b+", "/%61%20b%2B?x", "http://test/a%20b+", "/a+b+", "/a%20b+c", "/?/a%20b+"]
        self.assertEqual([server.ask(get(url)) for url in urls], [200, 200, 200, 404, 404, 404])
        self.assertEqual(self.serve("--path", "/a%20b").ask(get("/a%20b")), 200)

    def test_continue_comes_before_the_body(self):
        server = self.serve()
        client = server.connect()
        self.assertEqual(client.ask(head("POST /", FORM, "Expect: 100-Continue", "Content-Length: 3")), 100)
        self.assertEqual(client.ask(b"a=1"), 200)
        self.assertEqual(server.records(), ['{"a":"1"}'])


class Connections(ListenTest):
    def test_a_client_can_ask_to_close(self):
        server = self.serve()
        for request in [get("/?a=1", "Connection: close"), b"GET /?a=1 HTTP/1.0\r\n\r\n"]:
            client = server.connect().send(request + get("/?late"))
            self.assertEqual(client.reply().headers["Connection"], "close")
            self.assertEqual(client.rest(), b"")
        self.assertEqual(server.records(), ['{"a":"1"}'] * 2)

    def test_http_1_0_can_ask_to_stay(self):
        client = self.serve().connect()
        for _ in range(2):
            reply = client.send(b"GET / HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n").reply()
            self.assertEqual(reply.headers["Connection"], "keep-alive")

    def test_pipelined_requests_are_answered_in_order(self):
        server = self.serve("-o", "sh")
        client = server.connect()
        client.send(b"".join(get(f"/?n={n}") + head("HEAD /") + b"\r\n" + post("/", b"m=%d" % n) for n in range(500)))
        self.assertEqual([client.reply().status for _ in range(1500)], [200, 204, 200] * 500)
        self.assertEqual(server.records(), [f"QS_{key}='{n}'" for n in range(500) for key in "nm"])

    def test_requests_may_come_a_byte_at_a_time(self):
        server = self.serve()
        client = server.connect()
        for byte in get("/?é=%41") + chunked("/?b", b"c=%4", b"2"):
            client.send(bytes([byte]))
            time.sleep(0.001)
        self.assertEqual([client.reply().status, client.reply().status], [200, 200])
        self.assertEqual(server.records(), ['{"é":"A"}', '{"b":"","c":"B"}'])

    def test_an_upgrade_is_ignored(self):
        server = self.serve()
        upgrade = ["Connection: Upgrade", "Upgrade: websocket"]
        client = server.connect().send(get("/?a", *upgrade) + post("/", b"b", FORM, *upgrade) + get("/?c"))
        self.assertEqual([client.reply().status for _ in range(3)], [200] * 3)
        self.assertEqual(server.records(), ['{"a":""}', '{"b":""}', '{"c":""}'])

    def test_a_client_that_shuts_its_side_gets_its_replies(self):
        server = self.serve()
        client = server.connect().send(get("/?a=1") + post("/", b"b=whole")[:-1])
        client.socket.shutdown(socket.SHUT_WR)
        self.assertEqual([client.reply().status, client.reply().status, client.rest()], [200, 400, b""])
        self.assertEqual(server.records(), ['{"a":"1"}'])


class Refusals(ListenTest):
    def test_some_close_the_connection(self):
        server = self.serve()
        bystander = server.connect().send(b"GET /?by=stan")
        for name, (status, request) in FATAL.items():
            with self.subTest(name):
                client = server.connect().send(request + get("/?late"))
                reply = client.reply()
                self.assertEqual((reply.status, reply.headers["Connection"], client.rest()), (status, "close", b""))
        self.assertEqual(bystander.ask(b"der HTTP/1.0\r\n\r\n"), 200)
        self.assertEqual(server.records(), ['{"by":"stander"}'])
        self.assertEqual([int(note.split()[1]) for note in server.notes()], [status for status, _ in FATAL.values()])
        self.assertEqual(server.wait(), 0)

    def test_a_client_that_waits_to_send_its_body_is_refused_at_once(self):
        client = self.serve("--path", "/ok").connect()
        self.assertEqual(client.ask(head("POST /no", FORM, "Expect: 100-continue", "Content-Length: 9")), 404)
        self.assertEqual(client.rest(), b"")

    def test_host_must_be_a_host_and_port(self):
        valid = ["", "a", "A-b_c.example.:8080", "127.0.0.1:", "[::1]", "[::FFFF:1.2.3.4]:1", "%C3%a9", "x" * 300]
        invalid = ["a b", "a/b", "u@a", "a:b", "a:1:2", "a:-1", "::1", "[::1", "[::1]x", "[]", "[a]", "a%4", "%zz",
                   "é", "a?b", "a#b", "a\\b", '"a"', "a\tb", "x" * 300 + "/", f"[{':' * 99}]"]
        server = self.serve()
        for hosts, status in (valid, 200), (invalid, 400):
            for host in hosts:
                self.assertEqual(server.ask(get("/").replace(b"test", host.encode())), status, host)

    def test_others_leave_it_open(self):
        server = self.serve("--path", "/ok", "--invalid", "error")
        client = server.connect()
        for name, (status, request) in RECOVERABLE.items():
            self.assertEqual(client.ask(request), status, name)
        self.assertEqual(client.ask(get("/ok?a=1")), 200)
        self.assertEqual(server.records(), ['{"a":"1"}'])
        self.assertEqual([int(note.split()[1]) for note in server.notes()],
                         [status for status, _ in RECOVERABLE.values() if status != 204])

    def test_a_refused_record_leaves_no_part_of_itself(self):
        server = self.serve("-o", "sh")
        self.assertEqual([server.ask(get("/?a=1&b=%00")), server.ask(get("/?c=3"))], [400, 200])
        self.assertEqual(server.records(), ["QS_c='3'"])

    def test_a_head_may_be_64_kib_exactly(self):
        server = self.serve()
        spare = 64 * KIB - len(get("/?"))
        self.assertEqual([server.ask(get("/?" + "x" * size)) for size in (spare, spare + 1)], [200, 431])

    def test_a_note_names_the_path_harmlessly_and_keeps_the_query_secret(self):
        server = self.serve("--path", "/ok")
        for url in ["/no?token=secret", "/\x9b", "/" + "x" * 99]:
            server.ask(get(url))
        self.assertEqual(server.notes(), [f"qs: 404 for GET {path}: this is not the --path"
                                          for path in ["/no", r"$'/\xC2\x9B'", "/" + "x" * 59 + "..."]])


if __name__ == "__main__":
    unittest.main()
