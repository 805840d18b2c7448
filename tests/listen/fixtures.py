"""A `qs listen` on a free loopback port, and raw clients for it. Each lasts as long as its test."""
import re
import select
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import NamedTuple

from harness import QS

TEST_TIMEOUT = 30  # seconds; only a failing test waits this long
KIB, MIB = 1 << 10, 1 << 20
FORM = "Content-Type: application/x-www-form-urlencoded"


def head(line, *headers):
    return "\r\n".join([f"{line} HTTP/1.1", "Host: test", *headers, "", ""]).encode()


def get(url, *headers):
    return head(f"GET {url}", *headers)


def post(url, body, *headers):
    return head(f"POST {url}", *(headers or [FORM]), f"Content-Length: {len(body)}") + body


def chunked(url, *chunks):
    body = b"".join(b"%x\r\n%s\r\n" % (len(chunk), chunk) for chunk in [*chunks, b""])
    return head(f"POST {url}", FORM, "Transfer-Encoding: chunked") + body


def eventually(condition):
    deadline = time.monotonic() + TEST_TIMEOUT
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never held")
        time.sleep(0.02)


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes


class Client:
    def __init__(self, host, port):
        self.socket = socket.create_connection((host, port), TEST_TIMEOUT)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.input = self.socket.makefile("rb")

    def send(self, data):
        self.socket.sendall(data)
        return self

    def reply(self):
        line = self.input.readline()
        if not line:
            raise ConnectionError("closed with no reply")
        fields = (field.decode().rstrip().split(": ", 1) for field in iter(self.input.readline, b"\r\n"))
        headers = dict(fields)
        return Reply(int(line.split()[1]), headers, self.input.read(int(headers.get("Content-Length", 0))))

    def ask(self, data):
        return self.send(data).reply().status

    def rest(self):
        """All that comes until the server closes."""
        try:
            return self.input.read()
        except ConnectionResetError:
            return b""

    def receives_within(self, seconds):
        return bool(select.select([self.socket], [], [], seconds)[0])

    def close(self):
        self.input.close()
        self.socket.close()


class Server:
    """Its stdout is a file, unless `popen` names another."""

    def __init__(self, test, *options, **popen):
        self.file = Path(test.keep(tempfile.NamedTemporaryFile()).name)
        self.clients = []
        with self.file.open("wb") as file:
            popen = {"stdout": file, "stderr": subprocess.PIPE, "bufsize": 0, **popen}
            self.process = test.keep(subprocess.Popen([QS, "listen", "--port", "0", *options], **popen))
        test.addCleanup(self.process.kill)
        test.addCleanup(self.check_clean_end, test)
        banner = self.process.stderr.readline().decode()
        match = re.fullmatch(r"qs: listening on (http://\[?(.*?)\]?:(\d+))/\n", banner)
        test.assertTrue(match, banner)
        self.url, self.host, self.port = match[1], match[2], int(match[3])

    def connect(self, host=None):
        self.clients.append(Client(host or self.host, self.port))
        return self.clients[-1]

    def ask(self, data):
        client = self.connect()
        status = client.ask(data)
        client.close()
        return status

    def output(self):
        return self.file.read_bytes()

    def records(self):
        return self.output().decode().splitlines()

    def wait(self):
        return self.process.wait(TEST_TIMEOUT)

    def stop(self):
        for client in self.clients:
            client.close()
        self.process.terminate()
        return self.wait()

    def notes(self):
        """Stops it, and gives what it said after its banner."""
        self.stop()
        return self.process.stderr.read().decode().splitlines()

    def check_clean_end(self, test):
        """Unless the test saw it end. This is where a crash or a sanitizer's finding shows."""
        has_ended = self.process.returncode is not None
        status = self.stop()
        if not has_ended:
            test.assertEqual(status, 0, self.process.stderr.read()[-4000:])


class ListenTest(unittest.TestCase):
    def keep(self, resource):
        self.addCleanup(resource.__exit__, None, None, None)
        return resource.__enter__()

    def serve(self, *options, **popen):
        return Server(self, *options, **popen)
