"""The server when something will not keep up: stdout, stderr, a client, memory or descriptors."""
import os
import resource
import select
import socket
import struct
import subprocess
import sys
import time
import unittest

from harness import QS
from listen.fixtures import FORM, MIB, ListenTest, eventually, get, head, post

LARGEST_FORM = post("/", b"x" * 16 * MIB)
OVERSIZED = b"x" * 2 * MIB  # more than a pipe holds


def announce_largest_form(server):
    return server.ask(head("POST /", FORM, "Expect: 100-continue", f"Content-Length: {16 * MIB}"))


class BlockedStdout(ListenTest):
    set_limits = None

    def serve_blocked(self, *options, blocking=True):
        """A server that is stuck in the record of `self.first`."""
        reading_end, writing_end = os.pipe()
        os.set_blocking(writing_end, blocking)
        self.pipe, self.writing_end = self.keep(open(reading_end, "rb")), self.keep(open(writing_end, "wb"))
        server = self.serve(*options, stdout=writing_end, preexec_fn=self.set_limits)
        self.first = server.connect().send(post("/", OVERSIZED))
        eventually(lambda: select.select([self.pipe], [], [], 0)[0])
        return server

    def assert_first_record_comes(self):
        self.assertTrue(self.pipe.readline() == b'{"%s":""}\n' % OVERSIZED)
        self.assertEqual(self.first.reply().status, 200)

    def test_replies_wait_for_their_records_and_nothing_else_does(self):
        for blocking in True, False:
            server = self.serve_blocked(blocking=blocking)
            second = server.connect().send(get("/?a=1") + head("HEAD /"))
            self.assertEqual([server.ask(head("HEAD /")), server.ask(b"?")], [204, 400])
            self.assertFalse(self.first.receives_within(0.1) or second.receives_within(0))
            self.assertEqual(os.get_blocking(self.writing_end.fileno()), blocking)
            self.assert_first_record_comes()
            self.assertEqual(self.pipe.readline(), b'{"a":"1"}\n')
            self.assertEqual([second.reply().status, second.reply().status], [200, 204])

    def test_the_wait_does_not_count_against_a_client(self):
        server = self.serve_blocked("--keep-alive-timeout", "0.01", "--headers-timeout", "1")
        self.first.send(b"GET /?a=1 ")
        self.assertEqual(server.connect().rest(), b"")  # while the timers of others run
        time.sleep(0.2)
        self.assert_first_record_comes()
        self.assertEqual(self.first.ask(b"HTTP/1.0\r\n\r\n"), 200)

    def test_count_waits_for_stdout(self):
        server = self.serve_blocked("--count", "1")
        self.assertFalse(self.first.receives_within(0.8))
        self.assert_first_record_comes()
        self.first.close()
        self.assertEqual(server.wait(), 0)

    def test_a_signal_still_ends_it(self):
        server = self.serve_blocked()
        server.process.terminate()
        self.assertEqual([server.wait(), self.first.rest()], [0, b""])
        self.assertIn("stdout did not take the last records", server.notes()[0])

    def test_timeout_still_ends_it_and_an_unwritten_record_does_not_count(self):
        server = self.serve_blocked("--count", "1", "--timeout", "1.5")
        self.assertEqual([server.wait(), self.first.rest()], [1, b""])

    def test_unwritten_records_count_against_the_budget(self):
        server = self.serve_blocked()
        for _ in range(15):
            server.connect().send(LARGEST_FORM)
        eventually(lambda: announce_largest_form(server) == 503)
        self.assert_first_record_comes()
        eventually(lambda: announce_largest_form(server) == 100)


class BlockedStdoutWithoutThreads(BlockedStdout):
    """With glibc, a thread's stack is as large as the stack limit, and this one cannot be mapped."""

    @staticmethod
    def set_limits():
        resource.setrlimit(resource.RLIMIT_STACK, (1 << 46, resource.RLIM_INFINITY))

    def setUp(self):
        script = "import threading; threading.Thread().start()"
        try:
            probes = [subprocess.run(command, preexec_fn=self.set_limits, capture_output=True).returncode
                      for command in ([QS, "--version"], [sys.executable, "-c", script])]
        except subprocess.SubprocessError:
            self.skipTest("the stack limit cannot be raised")
        if probes != [0, 1]:
            self.skipTest("a large stack limit does not stop threads alone")


class Others(ListenTest):
    def test_bodies_past_the_total_get_503_and_small_requests_do_not(self):
        server = self.serve()
        holders = [server.connect().send(LARGEST_FORM[:-1]) for _ in range(16)]
        announcement = head("POST /", FORM, "Expect: 100-continue", "Content-Length: 199999")
        eventually(lambda: server.ask(announcement) == 503)
        self.assertEqual([server.ask(post("/", OVERSIZED)), server.ask(post("/", b"a=1"))], [503, 200])
        self.assertEqual(holders[0].ask(b"x"), 200)
        self.assertEqual(announce_largest_form(server), 100)
        self.assertEqual(server.ask(LARGEST_FORM[:-1] + b"y"), 200)

    def test_announcing_a_body_uses_no_budget(self):
        server = self.serve()
        for _ in range(20):
            announcement = head("POST /", FORM, "Expect: 100-continue", f"Content-Length: {16 * MIB}")
            self.assertEqual(server.connect().ask(announcement), 100)

    def test_a_client_that_does_not_read_is_not_read_and_is_closed(self):
        server = self.serve("--keep-alive-timeout", "0.01", "--reply", "x" * 50000)
        non_reader = server.connect().send(get("/") * 1000)
        self.assertEqual(server.ask(get("/")), 200)
        with self.assertRaises(ConnectionError):
            non_reader.send(get("/") * 2_000_000)  # more than the sockets hold
        self.assertEqual(server.ask(get("/")), 200)

    def test_a_client_that_reads_late_gets_every_reply_whole(self):
        body = "0123456789" * 5000
        client = self.serve("--reply", body).connect().send((get("/") + head("HEAD /")) * 400)
        time.sleep(0.1)
        client.send(get("/", "Connection: close"))
        self.assertTrue([client.reply().body for _ in range(801)] == [body.encode(), b""] * 400 + [body.encode()])
        self.assertEqual(client.rest(), b"")

    def test_clients_that_vanish_do_no_harm(self):
        server = self.serve("--reply", "x" * 50000)
        for request in [b"", b"GET /", get("/") * 500, post("/", b"a=1")[:-1]] * 5:
            client = server.connect().send(request)
            client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # a reset
            client.close()
        self.assertEqual(server.ask(get("/")), 200)

    def test_a_stderr_that_nobody_reads_stops_nothing(self):
        server = self.serve("--path", "/ok")
        client = server.connect()
        for _ in range(40):
            client.send(get("/" + "x" * 60) * 1000)
            self.assertEqual({client.reply().status for _ in range(1000)}, {404})
        self.assertEqual(client.ask(get("/ok")), 200)
        noted = 0
        while (line := server.process.stderr.readline()).startswith(b"qs: 404"):
            noted += 1
        self.assertEqual(line.decode(), f"qs: stderr was too slow for {40000 - noted} more of these notes\n")

    def test_a_stderr_that_nobody_reads_does_not_prevent_the_end(self):
        server = self.serve("--path", "/ok")
        client = server.connect().send(get("/" + "x" * 60) * 1000)
        self.assertEqual({client.reply().status for _ in range(1000)}, {404})
        self.assertEqual(server.stop(), 0)

    def test_running_out_of_descriptors(self):
        def is_served():
            try:
                return server.connect().ask(get("/")) == 200
            except ConnectionError:
                return False

        server = self.serve(stdout=subprocess.PIPE,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (24, 48)))
        served = [is_served() for _ in range(60)]
        self.assertGreater(sum(served), 24)  # it raised its soft limit
        self.assertFalse(served[-1])
        self.assertEqual(server.clients[0].ask(get("/")), 200)
        server.clients[0].close()
        eventually(is_served)
        self.assertIn("out of file descriptors", server.notes()[0])


if __name__ == "__main__":
    unittest.main()
