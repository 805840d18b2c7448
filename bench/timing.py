"""Times whole processes, with their input from a file and their output to /dev/null."""
import argparse
import os
import random
import subprocess
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
CORES = sorted(os.sched_getaffinity(0))
PHP = ["php", "-n", "-dextension=iconv", "-dmemory_limit=-1", "-dmax_input_vars=100000000", "-derror_reporting=E_ERROR"]


def on_core(command: list[str], core: int = CORES[0]) -> list[str]:
    return ["taskset", "-c", str(core), *command]


def speed(file: Path, *commands: list[str]) -> float:
    """MB of input a second, for the commands side by side, each of which reads the whole file."""
    start = time.perf_counter()
    running = []
    for command in commands:
        with file.open("rb") as source:
            running.append(subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL))
    if max(process.wait() for process in running) > 1:  # 1 is "not found"
        raise SystemExit(f"{' '.join(commands[0])} failed")
    return len(commands) * file.stat().st_size / (time.perf_counter() - start) / 1e6


def argument_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("qs")
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="a fresh one by default")
    parser.add_argument("--megabytes", type=int, default=100)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", help="run the jobs whose name holds this text")
    return parser
