"""A real client."""
import json
import shutil
import subprocess
import unittest

from listen.fixtures import MIB, TEST_TIMEOUT, ListenTest


def curl(*words, stdin=b""):
    command = ["curl", "--disable", "--silent", "--noproxy", "*", *words]
    return subprocess.run(command, input=stdin, capture_output=True, timeout=TEST_TIMEOUT, check=True).stdout.decode()


@unittest.skipUnless(shutil.which("curl"), "needs curl")
class Curl(ListenTest):
    def test_a_form_and_a_query(self):
        server = self.serve()
        self.assertEqual(curl("--data-urlencode", "q=a b&c=é+", f"{server.url}/?raw=é"), "OK")
        self.assertEqual(server.records(), ['{"raw":"é","q":"a b&c=é+"}'])

    def test_one_connection_serves_several_requests(self):
        server = self.serve("--count", "3")
        self.assertEqual(curl("--write-out", " %{num_connects};", f"{server.url}/?n=[1-3]"), "OK 1;OK 0;OK 0;")
        self.assertEqual(server.wait(), 0)
        self.assertEqual(server.records(), ['{"n":"1"}', '{"n":"2"}', '{"n":"3"}'])

    def test_an_offer_of_http_2_is_declined(self):
        if "HTTP2" not in curl("--version"):
            self.skipTest("this curl lacks HTTP/2")
        server = self.serve()
        for form in [], ["--data", "b=2"]:
            self.assertEqual(curl("--http2", *form, "--write-out", " %{http_version};", f"{server.url}/?a=[1-2]"),
                             "OK 1.1;OK 1.1;")
        self.assertEqual(server.records(), ['{"a":"1"}', '{"a":"2"}', '{"a":"1","b":"2"}', '{"a":"2","b":"2"}'])

    def test_a_large_form_in_chunks_after_continue(self):
        server = self.serve()
        curl("--header", "Transfer-Encoding: chunked", "--header", "Expect: 100-continue",
             "--data-urlencode", "text@-", server.url, stdin=b"a b\n" * MIB)
        self.assertTrue(json.loads(server.output()) == {"text": "a b\n" * MIB})

    def test_a_multipart_form_gives_the_query(self):
        server = self.serve()
        self.assertEqual(curl("--form", "a=1", "--write-out", " %{http_code}", f"{server.url}/?b=2"), "OK 200")
        self.assertEqual(server.records(), ['{"b":"2"}'])


if __name__ == "__main__":
    unittest.main()
