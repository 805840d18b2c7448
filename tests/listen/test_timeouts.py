"""The three timeouts of a connection. A busy machine may make one late, but nothing may make it early."""
import signal
import time
import unittest

from listen.fixtures import FORM, TEST_TIMEOUT, ListenTest, get, head


def timeouts(keep_alive=0, headers=0, request=0):
    return f"--keep-alive-timeout={keep_alive}", f"--headers-timeout={headers}", f"--request-timeout={request}"


class Timeouts(ListenTest):
    def setUp(self):
        self.start = time.monotonic()

    def assert_waited(self, seconds):
        self.assertGreater(time.monotonic() - self.start, seconds - 0.02)

    def send_slowly(self, client, piece):
        """Sends `piece` again and again, until the server replies or closes."""
        while not client.receives_within(0.05):
            self.assertLess(time.monotonic() - self.start, TEST_TIMEOUT)
            client.send(piece)

    def test_an_idle_connection_closes_a_second_late_and_empty_lines_do_not_keep_it(self):
        client = self.serve(*timeouts(keep_alive=0.2)).connect()
        self.assertEqual(client.send(get("/")).reply().headers["Keep-Alive"], "timeout=0")
        self.send_slowly(client, b"\r\n")
        self.assertEqual(client.rest(), b"")
        self.assert_waited(1.2)

    def test_each_request_starts_the_idle_time_again(self):
        client = self.serve(*timeouts(keep_alive=0.3)).connect()
        client.ask(get("/"))
        time.sleep(0.2)
        self.start = time.monotonic()
        self.assertEqual([client.ask(head("HEAD /")), client.rest()], [204, b""])
        self.assert_waited(1.3)

    def test_a_silent_connection_is_closed_without_a_reply_or_a_note(self):
        server = self.serve(*timeouts(headers=0.3))
        self.assertEqual(server.connect().rest(), b"")
        self.assert_waited(0.3)
        self.assertEqual(server.notes(), [])

    def test_a_slow_head_gets_408_from_its_first_byte(self):
        server = self.serve(*timeouts(headers=1))
        client = server.connect()
        time.sleep(0.1)
        self.start = time.monotonic()
        self.send_slowly(client.send(b"GET /?a=1 HTTP/1.1\r\n"), b"a: b\r\n")
        self.assertEqual([client.reply().status, client.rest()], [408, b""])
        self.assert_waited(1)
        self.assertEqual(server.notes(), ["qs: 408 for GET /: the head took longer than --headers-timeout"])

    def test_a_slow_body_gets_408(self):
        server = self.serve(*timeouts(request=0.3))
        client = server.connect()
        self.send_slowly(client.send(head("POST /", FORM, "Content-Length: 9999")), b"x")
        self.assertEqual([client.reply().status, server.records()], [408, []])
        self.assert_waited(0.3)

    def test_the_request_timeout_covers_the_head_too(self):
        self.assertEqual(self.serve(*timeouts(headers=999, request=0.1)).ask(b"GET /"), 408)

    def test_a_stalled_request_behind_a_whole_one_times_out(self):
        client = self.serve(*timeouts(request=0.1)).connect().send(get("/") + b"GET /")
        self.assertEqual([client.reply().status, client.reply().status], [200, 408])

    def test_a_client_is_not_timed_out_when_the_server_is_late(self):
        server = self.serve(*timeouts(headers=1))
        client = server.connect()
        client.ask(get("/") + b"GET / ")
        server.process.send_signal(signal.SIGSTOP)
        time.sleep(0.1)
        client.send(b"HTTP/1.0\r\n\r\n")
        time.sleep(1)
        server.process.send_signal(signal.SIGCONT)
        self.assertEqual(client.reply().status, 200)

    def test_they_are_independent_and_zero_is_off(self):
        def pause_between(options, before, after):
            client = self.serve(*options).connect()
            client.ask(get("/") + before)
            return client, after

        paused = {
            "idle, past the others": pause_between(timeouts(keep_alive=99, headers=1, request=1), b"", get("/")),
            "in a head": pause_between(timeouts(keep_alive=0.1), b"GET / ", b"HTTP/1.0\r\n\r\n"),
            "in a body": pause_between(timeouts(0.1, headers=1), head("POST /", FORM, "Content-Length: 1"), b"a"),
            "idle, with no limit": pause_between(timeouts(), b"", get("/")),
        }
        time.sleep(1.4)
        for name, (client, after) in paused.items():
            self.assertEqual(client.ask(after), 200, name)


if __name__ == "__main__":
    unittest.main()
