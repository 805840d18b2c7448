"""Time every command and option on one core, beside cat, PHP and Node, and print a Markdown table.

Each figure is MB of input a second, the best of several interleaved runs. Input comes from a file, but for the
columns "pipe" and "gzip"; for gzip the figure counts the bytes that it holds.
"""
import shutil
import subprocess
import tempfile
from pathlib import Path

from jobs import JOBS, Job
from timing import HERE, PHP, argument_parser, on_core, speed
from workloads import input_file

RECORD_ENDS = {".crlf": "\r\n", ".nul": "\0", "indented.json": "\n}\n", "pairs.txt": "\n--\n"}


def code_paths(qs: str) -> list[str]:
    """Those that this machine runs, fastest first."""
    return [name for name in ("avx512", "avx2", "neon", "portable")
            if subprocess.run([qs, "--version"], env={"QS_SIMD": name}, capture_output=True).returncode == 0]


def measure(job: Job, file: Path, packed: Path, qs: str, paths: list[str], runs: int) -> dict[str, float]:
    end = next((end for name, end in RECORD_ENDS.items() if job.file.endswith(name)), "\n").encode().hex()
    ours = on_core([qs, *job.args.split()])
    commands = {"cat": ["cat"], "qs": ours, "pipe": ["sh", "-c", 'cat | "$@"', "sh", *ours],
                "gzip": [*ours, "-f", str(packed)], **{path: ["env", f"QS_SIMD={path}", *ours] for path in paths[1:]}}
    best = dict.fromkeys(commands, 0.0)
    for _ in range(runs):
        for name, command in commands.items():
            best[name] = max(best[name], speed(file, command))
    # Once is enough for the slowest by far.
    if job.peer and shutil.which("php"):
        best["PHP"] = speed(file, [*PHP, str(HERE / "peer.php"), job.peer, end])
    if job.peer and shutil.which("node") and "--charset" not in job.args:
        best["Node"] = speed(file, ["node", str(HERE / "peer.js"), job.peer, end])
    return best


def main() -> None:
    parser = argument_parser(__doc__)
    parser.set_defaults(megabytes=40)
    args = parser.parse_args()
    paths = code_paths(args.qs)
    columns = ["cat", "PHP", "Node", "qs", "pipe", "gzip", *paths[1:]]
    print(f"Seed {args.seed}, {args.megabytes} MB files, best of {args.runs}; qs, pipe and gzip use {paths[0]}.\n")
    print(f"| job | {' | '.join(columns)} | qs ÷ plain |\n|---|{'--:|' * (len(columns) + 1)}")
    plain: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        for job in JOBS:
            name = f"{job.args} < {job.file}"
            if args.only not in name:
                continue
            file, packed = (input_file(Path(folder), job.file + end, args.seed, args.megabytes) for end in ("", ".gz"))
            best = measure(job, file, packed, args.qs, paths, args.runs)
            share = best["qs"] / plain.setdefault(job.args.split()[0], best["qs"])
            figures = " | ".join(f"{best[column]:.0f}" if column in best else "" for column in columns)
            name = name if len(name) < 80 else f"{name[:40]}… < {job.file}"
            print(f"| `{name}` | {figures} | {share:.2f} |", flush=True)


if __name__ == "__main__":
    main()
