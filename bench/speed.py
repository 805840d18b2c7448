"""Time qs beside cat, PHP and Node, and print a Markdown table.

Each figure is MB of input a second, for the whole process with its output to /dev/null, the best of
several interleaved runs. Input comes from a file, but for the column "pipe".
"""
import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chart
from jobs import JOBS, Job
from workloads import input_file

HERE = Path(__file__).resolve().parent
RECORD_ENDS = {".crlf": "\r\n", ".nul": "\0", "indented.json": "\n}\n", "pairs.txt": "\n--\n"}
PHP = ["php", "-n", "-dextension=iconv", "-dmemory_limit=-1", "-dmax_input_vars=100000000", "-derror_reporting=E_ERROR"]


def speed(command: list[str], file: Path, simd: str = "") -> float:
    environment = {**os.environ, "QS_SIMD": simd}
    with file.open("rb") as source:
        start = time.perf_counter()
        subprocess.run(command, stdin=source, stdout=subprocess.DEVNULL, check=True, env=environment)
        return file.stat().st_size / (time.perf_counter() - start) / 1e6


def code_paths(qs: str) -> list[str]:
    """Those that this machine runs, fastest first."""
    return [name for name in ("avx512", "avx2", "neon", "portable")
            if subprocess.run([qs, "--version"], env={"QS_SIMD": name}, capture_output=True).returncode == 0]


def measure(job: Job, file: Path, qs: str, paths: list[str], runs: int) -> dict[str, float]:
    end = next((end for name, end in RECORD_ENDS.items() if job.file.endswith(name)), "\n").encode().hex()
    ours = [qs, *job.args.split()]
    commands = {"cat": (["cat"], ""), "PHP": ([*PHP, str(HERE / "peer.php"), job.peer, end], ""),
                "qs": (ours, paths[0]), "pipe": (["sh", "-c", 'cat | "$@"', "sh", *ours], paths[0]),
                **{path: (ours, path) for path in paths[1:]}}
    best = dict.fromkeys(commands, 0.0)
    for _ in range(runs):
        for name, (command, simd) in commands.items():
            best[name] = max(best[name], speed(command, file, simd))
    # Once is enough for the slowest by far.
    if shutil.which("node") and "--charset" not in job.args:
        best["Node"] = speed(["node", str(HERE / "peer.js"), job.peer, end], file)
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qs")
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="a fresh one by default")
    parser.add_argument("--megabytes", type=int, default=50)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", help="run the jobs whose name holds this text")
    parser.add_argument("--chart", type=Path, help="draw the headline jobs in this SVG file")
    args = parser.parse_args()
    if not shutil.which("php"):
        sys.exit("PHP is the yardstick: install php-cli, and nodejs if you like")

    paths = code_paths(args.qs)
    columns = ["cat", "PHP", "Node", "qs", "pipe", *paths[1:]]
    print(f"Seed {args.seed}, {args.megabytes} MB files, best of {args.runs}; qs and pipe use {paths[0]}.\n")
    print(f"| job | {' | '.join(columns)} | qs ÷ PHP | qs ÷ plain |\n|---|{'--:|' * (len(columns) + 2)}")
    plain: dict[str, float] = {}
    headlines = {}
    with tempfile.TemporaryDirectory() as folder:
        for job in JOBS:
            name = f"{job.args} < {job.file}"
            if args.only not in name:
                continue
            file = input_file(Path(folder), job.file, args.seed, args.megabytes)
            best = measure(job, file, args.qs, paths, args.runs)
            share = best["qs"] / plain.setdefault(job.args.split()[0], best["qs"])
            figures = " | ".join(f"{best[column]:.0f}" if column in best else "" for column in columns)
            print(f"| `{name}` | {figures} | {best['qs'] / best['PHP']:.1f} | {share:.2f} |", flush=True)
            if job.headline:
                headlines[name] = best
    if args.chart:
        args.chart.write_text(chart.draw(headlines), encoding="utf-8")


if __name__ == "__main__":
    main()
