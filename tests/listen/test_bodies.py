"""Bodies that are not forms, the headers in an envelope, and the limits on a form."""
import json
import unittest

from listen.fixtures import FORM, KIB, MIB, ListenTest, get, head, post

JSON = "Content-Type: application/json"
MAX_PAIRS = 100_000
NOT_FORMS = [[JSON], ["Accept: */*"], [FORM + " " * 99 + "x"], [JSON, FORM], [FORM, "Content-Encoding: gzip"]]


class OtherBodies(ListenTest):
    def test_the_query_is_the_record_and_a_note_says_so(self):
        server = self.serve()
        client = server.connect()
        self.assertEqual({client.ask(post("/hook?id=7", b"a=1", *headers)) for headers in NOT_FORMS}, {200})
        self.assertEqual(server.records(), ['{"id":"7"}'] * len(NOT_FORMS))
        notes = server.notes()
        self.assertEqual(len(notes), len(NOT_FORMS))
        for note in notes:
            self.assertRegex(note, "^qs: POST /hook: the body .*, so the record has only the query")

    def test_a_client_that_waits_is_told_to_continue(self):
        client = self.serve().connect()
        self.assertEqual(client.ask(head("POST /", JSON, "Expect: 100-continue", "Content-Length: 2")), 100)
        self.assertEqual(client.ask(b"{}"), 200)

    def test_an_envelope_shows_them_as_text(self):
        server = self.serve("--envelope", "--charset", "latin1", "--invalid", "error")
        server.ask(post("/?a=%E9", b'{"b":"\xc3\xa9%41+&"}\n\0\xff', JSON))
        self.assertEqual(json.loads(server.output()), {
            "method": "POST", "path": "/", "query": {"a": "é"}, "form": {}, "body": '{"b":"é%41+&"}\n\0%FF',
        })
        self.assertEqual(server.notes(), [])


class Headers(ListenTest):
    def test_names_are_in_lower_case_and_no_rule_for_queries_applies(self):
        for options in [], ["--nested", "--dups", "last"], ["--dups", "first", "--deep"], ["--dots"]:
            server = self.serve("--show-headers", *options)
            server.ask(get("/", "X.Y:  /?a=%41+\"é\" ", "Empty:", "Via: 1", "VIA: 2").replace(b"test", b"t"))
            self.assertEqual(json.loads(server.output()), {
                "method": "GET", "path": "/", "query": {}, "form": {},
                "headers": {"host": "t", "x.y": '/?a=%41+"é"', "empty": "", "via": ["1", "2"]},
            }, options)

    def test_none_many_and_no_trailers(self):
        server = self.serve("--show-headers")
        many = {f"h{number}": "v" * number for number in range(200)}
        server.ask(b"GET / HTTP/1.0\r\n\r\n")
        server.ask(get("/", *(f"{name}: {value}" for name, value in many.items())))
        server.ask(get("/", "Transfer-Encoding: chunked") + b"1\r\nx\r\n0\r\nLate: 1\r\n\r\n")
        records = list(map(json.loads, server.records()))
        self.assertEqual([record["headers"] for record in records],
                         [{}, {"host": "test", **many}, {"host": "test", "transfer-encoding": "chunked"}])
        self.assertEqual(records[2]["body"], "x")


class FormLimits(ListenTest):
    def check_limit(self, options, largest, one_more):
        server = self.serve(*options)
        client = server.connect()
        self.assertEqual([client.ask(post("/", body)) for body in (largest + one_more, largest)], [413, 200])
        self.assertEqual(server.output().count(b"\n"), 1)
        self.assertIn("the form is over the limit of", server.notes()[0])

    def test_pairs(self):
        self.check_limit([], b"&".join([b"a[.]=,"] * MAX_PAIRS), b"&a")
        self.check_limit(["--sep", ";;"], b";;".join([b"a;b"] * MAX_PAIRS), b";;a")

    def test_each_level_of_a_key_counts(self):
        self.check_limit(["--nested"], b"&".join([b"a[b]%5Bc%5D[d.e]=["] * (MAX_PAIRS // 4)), b"&z")
        self.check_limit(["--dots"], b"&".join([b"a.b=1.5"] * (MAX_PAIRS // 2)), b"&z")

    def test_escaped_levels_count_when_values_are_expanded(self):
        self.check_limit(["--dots", "--arrays", "comma"], b"&".join([b"a%5Bb%5D%5bc%5d%2Ed%2ee=1"] * (MAX_PAIRS // 5)),
                         b"&z")

    def test_each_element_of_a_list_counts(self):
        self.check_limit(["--arrays", "comma"], b"a=" + b",".join([b"%2C"] * MAX_PAIRS), b",1")

    def test_deep_limits_the_size(self):
        self.check_limit(["--deep"], b"x" * 256 * KIB, b"x")

    def test_the_largest_body_of_small_pairs_is_refused(self):
        self.assertEqual(self.serve().ask(post("/", b"a&" * 8 * MIB)), 413)


if __name__ == "__main__":
    unittest.main()
