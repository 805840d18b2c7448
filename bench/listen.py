#!/usr/bin/env python3
"""Time `qs listen` on loopback, beside Node and one nginx worker, and then with many idle connections.

Needs Linux, wrk, node and nginx. Every server logs each query to a file. Each rate is the median of
interleaved runs. Exits 1 if a target is missed.
"""
import argparse
import resource
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Literal, NamedTuple

HOST = "127.0.0.1"
URL = "/search?q=red+shoes&size=9&size=10&utm_source=newsletter"
REQUEST = f"GET {URL} HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode()
NGINX_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{ worker_connections 1024; }}
http {{
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    keepalive_requests 1000000000;
    log_format query '$args';
    access_log nginx.log query;
    server {{ listen {host}:{port}; location / {{ return 200 OK; }} }}
}}
"""

Output = Literal["file", "pipe", "unread pipe"]


class Server(NamedTuple):
    pid: int
    port: int


class Run(NamedTuple):
    rate: float  # requests a second
    cpu: float  # the server's microseconds for each


class Target(NamedTuple):
    name: str
    figure: str
    goal: str
    is_met: bool


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(port: int) -> None:
    for _ in range(200):
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return
        time.sleep(0.05)
    sys.exit(f"nothing came to listen on port {port}")


@contextmanager
def serving(command: list[str], port: int, output: Output = "file") -> Iterator[Server]:
    with ExitStack() as stack:
        log = stack.enter_context(tempfile.TemporaryFile())
        copier = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=log))
        stdout: IO[bytes] | int | None = {"file": log, "pipe": copier.stdin}.get(output, subprocess.PIPE)
        process = stack.enter_context(subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL))
        stack.callback(process.terminate)
        wait_for(port)
        yield Server(process.pid, port)


@contextmanager
def qs_server(qs: str, *options: str, output: Output = "file") -> Iterator[Server]:
    port = free_port()
    with serving([qs, "listen", "--port", str(port), *options], port, output) as server:
        yield server


@contextmanager
def node_server() -> Iterator[Server]:
    port = free_port()
    with serving(["node", str(Path(__file__).with_name("listen_peer.js")), str(port)], port) as server:
        yield server


@contextmanager
def nginx_server() -> Iterator[Server]:
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nginx.conf").write_text(NGINX_CONFIGURATION.format(host=HOST, port=port))
        with serving(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port) as server:
            yield server


def memory(server: Server, field: str) -> int:
    """In bytes. The field is VmRSS for now, or VmHWM for the peak."""
    return 1024 * int(Path(f"/proc/{server.pid}/status").read_text().split(f"{field}:")[1].split()[0])


def cpu_seconds(server: Server) -> float:
    threads = Path(f"/proc/{server.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def load(server: Server, seconds: int) -> Run:
    cpu = cpu_seconds(server)
    command = ["wrk", "-t1", "-c64", f"-d{seconds}s", f"http://{HOST}:{server.port}{URL}"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    if "Non-2xx" in report or "Socket errors" in report:
        sys.exit(f"some requests failed:\n{report}")
    requests = int(report.split(" requests in")[0].split()[-1])
    return Run(float(report.split("Requests/sec:")[1].split()[0]), 1e6 * (cpu_seconds(server) - cpu) / requests)


def rates(servers: dict[str, Server], runs: int, seconds: int) -> dict[str, float]:
    rounds = [{name: load(server, seconds) for name, server in servers.items()} for _ in range(runs)]
    medians = {}
    for name in servers:
        figures = [each[name].rate for each in rounds]
        cpu = statistics.median(each[name].cpu for each in rounds)
        medians[name] = statistics.median(figures)
        print(f"{name:28} {medians[name]:9,.0f} requests a second ({min(figures):,.0f} to {max(figures):,.0f}),"
              f" {cpu:.1f} µs of CPU each")
    return medians


def open_idle(stack: ExitStack, server: Server, count: int) -> dict[socket.socket, float]:
    """Connections that have each had one reply, and when they asked for it."""
    asked = {}
    for _ in range(count):
        client = stack.enter_context(socket.create_connection((HOST, server.port), timeout=60))
        asked[client] = time.monotonic()
        client.sendall(REQUEST)
        if not client.recv(4096).startswith(b"HTTP/1.1 200"):
            sys.exit("an idle connection's request failed")
    return asked


def against_peers(qs: str, runs: int, seconds: int) -> Iterator[Target]:
    with qs_server(qs) as ours, qs_server(qs, output="pipe") as piped, node_server() as node, \
            nginx_server() as nginx:
        speed = rates({"qs": ours, "qs, through a pipe": piped, "nginx": nginx, "Node": node}, runs, seconds)
    for name, peer, least in ("qs", "Node", 2.5), ("qs", "nginx", 1), ("qs, through a pipe", "nginx", 1):
        ratio = speed[name] / speed[peer]
        yield Target(f"{name}, against {peer}", f"{ratio:.2f} times", f"over {least}", ratio > least)


def cost_of_idling(qs: str, count: int, runs: int, seconds: int) -> Iterator[Target]:
    long_keep_alive = "--keep-alive-timeout=3600"
    with qs_server(qs, long_keep_alive) as empty, qs_server(qs, long_keep_alive) as crowded, ExitStack() as stack:
        before = memory(crowded, "VmRSS")
        open_idle(stack, crowded, count)
        each = (memory(crowded, "VmRSS") - before) / count
        cpu = cpu_seconds(crowded)
        time.sleep(3)
        cpu = cpu_seconds(crowded) - cpu
        speed = rates({"qs, none idle": empty, f"qs, {count:,} idle": crowded}, runs, seconds)
    alone, among_idle = speed.values()
    yield Target("memory for each idle one", f"{each:.0f} bytes", "at most 2048", each <= 2048)
    yield Target("CPU in 3 idle seconds", f"{1000 * cpu:.2f} ms", "under 1", cpu < 0.001)
    yield Target("rate with them idle", f"{among_idle / alone:.0%}", "over 90%", among_idle > 0.9 * alone)


def closing_on_time(qs: str, count: int) -> Iterator[Target]:
    keep_alive = 5
    with qs_server(qs, f"--keep-alive-timeout={keep_alive}") as server, ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        for client, asked in open_idle(stack, server, count).items():
            selector.register(client, selectors.EVENT_READ, asked + keep_alive + 1)
        delays: list[float] = []
        while len(delays) < count and (closed := selector.select(timeout=30)):
            now = time.monotonic()
            delays += [1000 * (now - selector.unregister(key.fileobj).data) for key, _ in closed]
    delays += [float("inf")] * (count - len(delays))
    yield Target("closed after its time by", f"{min(delays):.0f} to {max(delays):.0f} ms", "-5 to 100",
                 min(delays) >= -5 and max(delays) <= 100)


def memory_under_flood(qs: str) -> Iterator[Target]:
    size = 16 << 20
    form = (f"POST / HTTP/1.1\r\nHost: {HOST}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {size}\r\n\r\n").encode() + b"x" * size
    with qs_server(qs, output="unread pipe") as server, ExitStack() as stack:
        for _ in range(64):
            stack.enter_context(socket.create_connection((HOST, server.port), timeout=60)).sendall(form)
        peak = memory(server, "VmHWM") / (1 << 20)
    yield Target("1 GiB at a blocked stdout", f"{peak:.0f} MiB", "under 384", peak < 384)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qs", help="the program to time")
    parser.add_argument("--runs", type=int, default=5, help="of wrk, for each server")
    parser.add_argument("--seconds", type=int, default=2, help="of each run")
    parser.add_argument("--idle", type=int, default=10_000, help="how many idle connections")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    targets = [*against_peers(options.qs, options.runs, options.seconds),
               *cost_of_idling(options.qs, options.idle, options.runs, options.seconds),
               *closing_on_time(options.qs, options.idle),
               *memory_under_flood(options.qs)]
    print()
    for target in targets:
        print(f"{target.name:34} {target.figure:>14}   {'meets' if target.is_met else 'MISSES'} {target.goal}")
    return 0 if all(target.is_met for target in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
