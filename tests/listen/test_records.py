"""What a request puts on stdout."""
import json
import os
import pty
import unittest

from harness import code_paths, qs
from listen.fixtures import FORM, MIB, ListenTest, chunked, get, post

QUERIES = ["a=1&b=x+y&a=2", "", "k&&=v&caf%C3%A9=%22%0A%FF%", "f[size][]=9&f[size][]=10;f:2", "t=it's&%E9=%2B",
           "a.b=1,2&next=%2Fcb%3Fx%3D1&j=%5B1%5D"]
OPTIONS = [
    "", "-o pretty", "-o pairs", "-o lines", "-o lines -0", "-o sh --prefix P_", "--dups array", "--dups last",
    "--nested", "--max-keys 2", "--no-plus", "--verbatim", "--sep ; --eq :", "--charset latin1", "--invalid replace",
    "--dots", "--deep", "--arrays comma",
]


class Records(ListenTest):
    def test_queries_and_forms_give_what_parse_gives(self):
        for options in map(str.split, OPTIONS):
            with self.subTest(options):
                server = self.serve(*options)
                for query in QUERIES:
                    self.assertEqual(server.ask(get(f"/?{query}")), 200)
                for query in QUERIES:
                    self.assertEqual(server.ask(post("/", query.encode())), 200)
                self.assertEqual(server.output(), qs("parse", "--from", "query", *options, *QUERIES, *QUERIES).stdout)

    def test_the_query_comes_before_the_form_on_every_code_path(self):
        for path in code_paths():
            server = self.serve(env={**os.environ, "QS_SIMD": path})
            server.ask(post("/?a=1&b=%4", b"1=%22&a=2"))
            self.assertEqual(server.records(), [r'{"a":["1","2"],"b":"%4","1":"\""}'], path)

    def test_no_charset_state_passes_from_one_client_to_the_next(self):
        # The first query of each ends in a state that would change the meaning of the second.
        for charset, first, second in [
            ("utf-16", "=%FE%FF%00a", "=b%00"),
            ("utf-16", "=%FF%FEa%00", "=%FE%FF%00b"),
            ("iso-2022-jp", "=%1B$B$%22", "=$%22%1B(B"),
            ("iso-2022-jp", "=%1B$B$", "=ab%1B(B"),
            ("windows-1258", "=%E2", "=%EC"),
            ("shift_jis", "=%82", "=%A0"),
        ]:
            for invalid in "keep", "error":
                options = "--charset", charset, "--invalid", invalid
                server = self.serve(*options)
                for query in first, second:
                    server.ask(get(f"/?{query}"))
                alone = [qs("parse", "--from", "query", *options, query).stdout for query in (first, second)]
                self.assertEqual(server.output(), b"".join(alone), options)

    def test_max_keys_counts_across_query_and_form(self):
        server = self.serve("--max-keys", "3")
        server.ask(post("/?a&b", b"c&d"))
        self.assertEqual(server.records(), ['{"a":"","b":"","c":""}'])

    def test_a_fragment_is_left_out_and_a_form_has_none(self):
        server = self.serve()
        server.ask(post("/?a=1#b=2", b"c=?#"))
        self.assertEqual(server.records(), ['{"a":"1","c":"?#"}'])

    def test_a_url_may_hold_bytes_that_are_not_ascii(self):
        server = self.serve("--envelope")
        server.ask(b'GET /\xc3\xa9"\xff?\xe2\x82\xac=\xff~ HTTP/1.0\r\n\r\n')
        self.assertEqual(server.records(), [r'{"method":"GET","path":"/é\"%FF","query":{"€":"%FF~"},"form":{}}'])

    def test_envelope(self):
        server = self.serve("--envelope")
        server.ask(post("/a%20b?x=1&x=2", b"x=3"))
        server.ask(get("http://test?y=/"))
        self.assertEqual(list(map(json.loads, server.records())), [
            {"method": "POST", "path": "/a%20b", "query": {"x": ["1", "2"]}, "form": {"x": "3"}},
            {"method": "GET", "path": "/", "query": {"y": "/"}, "form": {}},
        ])

    def test_envelope_of_pairs(self):
        server = self.serve("--envelope", "-o", "pairs")
        server.ask(post("/?a=1", b"b=2"))
        self.assertEqual(server.records(), ['{"method":"POST","path":"/","query":[["a","1"]],"form":[["b","2"]]}'])

    def test_the_type_may_have_any_case_and_parameters(self):
        server = self.serve()
        parameters = " ; charset=UTF-8; x=" + "y" * 99
        for headers in [FORM.upper()], [FORM + parameters], ["Empty:", FORM, "content-encoding: Identity"]:
            self.assertEqual(server.ask(post("/", b"a=1", *headers)), 200, headers)
        self.assertEqual(server.records(), ['{"a":"1"}'] * 3)

    def test_an_empty_body_needs_no_type(self):
        server = self.serve()
        server.ask(post("/?a=1", b"", "Content-Type: application/json"))
        server.ask(get("/?a=2", "Transfer-Encoding: chunked") + b"0\r\n\r\n")
        self.assertEqual(server.records(), ['{"a":"1"}', '{"a":"2"}'])

    def test_chunks_join_and_trailers_say_nothing(self):
        server = self.serve()
        trailed = chunked("/", b"a=%", b"4", b"1&b=2")[:-2] + b"Content-Type: text/plain\r\n\r\n"
        self.assertEqual(server.ask(trailed), 200)
        self.assertEqual(server.records(), ['{"a":"A","b":"2"}'])

    def test_the_largest_body_comes_whole_between_its_neighbours(self):
        server = self.serve("-o", "lines")
        large = b"b=" + b"x" * (16 * MIB - 2)
        for body in [b"a=1", large, b"c=3"]:
            server.ask(post("/", body))
        self.assertTrue(server.output() == b"a=1\n--\n" + large + b"\n--\nc=3\n")

    def test_a_terminal_gets_indented_json_with_no_controls(self):
        ours, theirs = (self.keep(open(end, "r+b", buffering=0)) for end in pty.openpty())
        server = self.serve(stdout=theirs, env={**os.environ, "NO_COLOR": "1"})
        server.ask(get("/?a=%1B%C2%9B"))
        self.assertEqual([ours.readline() for _ in range(3)], [b"{\r\n", b'  "a": "\\u001b\\u009b"\r\n', b"}\r\n"])


if __name__ == "__main__":
    unittest.main()
