"""How the server starts and ends."""
import os
import signal
import socket
import subprocess
import unittest

from harness import QS, qs
from listen.fixtures import TEST_TIMEOUT, ListenTest, get, head


class Start(ListenTest):
    def test_mistakes_are_usage_errors(self):
        for words in ["--host nowhere", "--port 65536", "--path callback", "--count x", "--timeout -1",
                      "--headers-timeout 1s", "--envelope -o sh", "--show-headers -o lines", "a=1"]:
            result = qs("listen", "--port", "0", *words.split())
            self.assertEqual(result.returncode, 2, words)
            self.assertIn(words.split()[0], result.stderr.decode())

    def test_a_taken_port_is_status_4(self):
        port = self.serve().port
        result = qs("listen", "--port", str(port))
        self.assertEqual((result.returncode, result.stderr.decode()),
                         (4, f"qs: cannot listen on 127.0.0.1 port {port}: address already in use\n"))

    def test_a_port_can_be_used_again_at_once(self):
        first = self.serve("--count", "1")
        self.assertEqual([first.ask(get("/")), first.wait()], [200, 0])
        self.assertEqual(self.serve("--port", str(first.port)).ask(get("/")), 200)

    def listen_on_ipv6(self):
        try:
            return self.keep(socket.create_server(("::1", 0), family=socket.AF_INET6))
        except OSError:
            return self.skipTest("no IPv6 loopback")

    def test_localhost_is_both_loopback_addresses(self):
        server = self.serve("--host", "localhost")
        self.assertEqual([server.host, server.ask(get("/"))], ["127.0.0.1", 200])
        self.listen_on_ipv6().close()
        self.assertEqual(server.connect("::1").ask(get("/")), 200)

    def test_localhost_does_not_share_its_port_with_another_program(self):
        port = self.listen_on_ipv6().getsockname()[1]
        result = qs("listen", "--host", "localhost", "--port", str(port), "--timeout", "0.01")
        self.assertEqual((result.returncode, result.stderr.decode()),
                         (4, f"qs: cannot listen on localhost port {port}: address already in use\n"))

    def test_ipv6(self):
        self.listen_on_ipv6().close()
        server = self.serve("--host", "::1")
        self.assertEqual([server.url, server.ask(get("/"))], [f"http://[::1]:{server.port}", 200])

    def test_closed_standard_descriptors(self):
        for closing, status in ("<&- 2>&-", 0), (">&-", 4):
            command = ["sh", "-c", f'exec "$0" listen --port 0 --timeout 0.01 {closing}', QS]
            self.assertEqual(subprocess.run(command, capture_output=True, timeout=TEST_TIMEOUT).returncode, status)


class End(ListenTest):
    def test_count_takes_only_records_and_waits_for_no_other_client(self):
        server = self.serve("--count", "1", "--path", "/callback", "-o", "sh")
        spare = server.connect()
        stalled = server.connect()
        self.assertEqual(stalled.ask(head("HEAD /callback") + b"GET /call"), 204)
        self.assertEqual([server.ask(get("/favicon.ico")), server.ask(get("/?code=no"))], [204, 404])
        reply = server.connect().send(get("/callback?code=4%2F0A")).reply()
        self.assertEqual((reply.status, reply.headers["Connection"], server.wait()), (200, "close", 0))
        self.assertEqual(server.records(), ["QS_code='4/0A'"])
        self.assertEqual([spare.rest(), stalled.reply().status], [b"", 503])

    def test_count_is_exact_among_pipelining_clients(self):
        server = self.serve("--count", "7")
        clients = [server.connect() for _ in range(4)]
        for client in clients:
            client.ask(head("HEAD /"))
        server.process.send_signal(signal.SIGSTOP)  # so that one iteration of its loop finds them all
        for client in clients:
            client.send(get("/") * 3)
        server.process.send_signal(signal.SIGCONT)
        self.assertEqual(sum(client.rest().count(b"200 OK") for client in clients), 7)
        self.assertEqual([server.wait(), len(server.records())], [0, 7])

    def test_timeout_is_status_1_only_short_of_the_count(self):
        short = qs("listen", "--port", "0", "--timeout", "0.05", "--count", "1")
        self.assertEqual((short.returncode, short.stdout), (1, b""))
        self.assertIn(b"timed out", short.stderr)
        self.assertEqual(qs("listen", "--port", "0", "--timeout", "0.05").returncode, 0)
        server = self.serve("--timeout", "999", "--count", "1")
        self.assertEqual([server.ask(get("/")), server.wait()], [200, 0])

    def test_signals_end_it_cleanly(self):
        for number in signal.SIGINT, signal.SIGTERM:
            server = self.serve(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
            client = server.connect()
            client.ask(get("/?a=1"))
            server.process.send_signal(number)
            self.assertEqual([server.wait(), client.rest(), server.records()], [0, b"", ['{"a":"1"}']])

    def test_an_ignored_signal_stays_ignored(self):
        server = self.serve(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN))
        server.process.send_signal(signal.SIGINT)
        self.assertEqual([server.ask(get("/")), server.ask(get("/"))], [200, 200])

    def test_count_waits_for_a_client_that_reads_late(self):
        body = "x" * 100_000
        server = self.serve("--count", "300", "--reply", body, "--keep-alive-timeout", "0")
        client = server.connect().send(get("/") * 300)  # more replies than the sockets hold
        with self.assertRaises(subprocess.TimeoutExpired):
            server.process.wait(1)
        self.assertEqual({len(client.reply().body) for _ in range(300)}, {len(body)})
        self.assertEqual(server.wait(), 0)

    def test_count_does_not_wait_for_ever_for_a_client_that_never_reads(self):
        server = self.serve("--count", "300", "--reply", "x" * 100_000, "--keep-alive-timeout", "0.01")
        server.connect().send(get("/") * 300)
        self.assertEqual(server.wait(), 0)

    def test_a_closed_pipe_ends_it_quietly_with_no_reply(self):
        server = self.serve(stdout=subprocess.PIPE)
        server.process.stdout.close()
        self.assertEqual(server.connect().send(get("/")).rest(), b"")
        self.assertEqual([server.wait(), server.notes()], [-signal.SIGPIPE, []])

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk_is_status_4_with_no_reply(self):
        server = self.serve(stdout=self.keep(open("/dev/full", "wb")))
        self.assertEqual(server.connect().send(get("/")).rest(), b"")
        self.assertEqual([server.wait(), server.notes()], [4, ["qs: cannot write to stdout: No space left on device"]])


if __name__ == "__main__":
    unittest.main()
