"""Time the headline jobs beside the fastest other tool for each, and print Markdown tables.

A job whose rival is not installed is left out: PHP, ripgrep (rg), ISA-L's igzip, or ClickHouse (chdb from npm, on
NODE_PATH). The rivals do less than qs: they miss encoded keys, escapes and nested URLs.
"""
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import chart
from timing import CORES, HERE, PHP, argument_parser, on_core, speed
from workloads import input_file


class Rival(NamedTuple):
    name: str
    command: list[str]


def php(function: str) -> Rival:
    return Rival("PHP", [*PHP, str(HERE / "peer.php"), function, "0a"])


def ripgrep(*args: str) -> Rival:
    return Rival("ripgrep", ["rg", *args])


def clickhouse(sql: str) -> Rival:
    return Rival("ClickHouse", ["node", str(HERE / "clickhouse.js"), "FILE", sql])


TARGET = "splitByChar(' ', line, 8)[7]"
VALUES = "SELECT decodeURLFormComponent(extractURLParameter({}, 'q')) v {} FROM INPUT WHERE v != '' {}"
KEYS = "SELECT arrayJoin(extractURLParameterNames({})) k, count() c FROM INPUT GROUP BY k ORDER BY c DESC"
CUT = "SELECT cutURLParameter(line, ['gclid', 'fbclid']) FROM INPUT"
DROP = ripgrep("--passthru", "--replace", "", r'(?:[?&]|\\u0026)utm_\w+=[^&") \\]*')
SECRETS = "token|secret|password|pwd|key|sig|signature|auth|session|sid|code|jwt"
REDACT = ripgrep("--passthru", "--replace", "${1}REDACTED", rf'(?i)((?:[?&;]|\\u0026)[\w.-]*(?:{SECRETS})=)[^&" \\]*')
JOBS = [
    ("get q", "urls.txt", clickhouse(VALUES.format("line", "", ""))),
    ("get q", "access.log", clickhouse(VALUES.format(TARGET, "", ""))),
    ("count", "urls.txt", clickhouse(KEYS.format("line"))),
    ("count", "access.log", clickhouse(KEYS.format(TARGET))),
    ("count", "json.log", clickhouse(KEYS.format("simpleJSONExtractString(line, 'uri')"))),
    ("count q", "urls.txt", clickhouse(VALUES.format("line", ", count() c", "GROUP BY v ORDER BY c DESC"))),
    ("edit --drop gclid,fbclid", "urls.txt", clickhouse(CUT)),
    ("edit --drop utm_*", "access.log", DROP),
    ("edit --drop utm_*", "json.log", DROP),
    ("edit --drop utm_*", "notes.md", DROP),
    *(("edit --drop-trackers", name, DROP) for name in ("page.html", "real.log", "real.md", "real.min.har")),
    *(("redact", name, REDACT)
      for name in ("access.log", "json.log", "page.html", "real.log", "real.har", "real.min.har")),
    ("grep debug", "access.log", ripgrep("[?&]debug=")),
    ("escape", "prose.txt", clickhouse("SELECT encodeURLComponent(line) FROM INPUT")),
    ("unescape", "urls.txt", clickhouse("SELECT decodeURLComponent(line) FROM INPUT")),
    ("parse", "queries.txt", php("parse")),
    ("parse --nested", "nested.txt", php("parse")),
    ("stringify", "records.jsonl", php("stringify")),
    ("get q", "access.log.gz", Rival("igzip", ["igzip", "-dc"])),
]
ON_EVERY_CORE = [("parse", "queries.txt"), ("stringify", "records.jsonl"), ("redact", "access.log"),
                 ("count", "urls.txt")]


def is_installed(rival: Rival) -> bool:
    if not shutil.which(rival.command[0]):
        return False
    has_module = ["node", "-e", "require('chdb')"]
    return rival.name != "ClickHouse" or subprocess.run(has_module, capture_output=True).returncode == 0


def rival_speed(rival: Rival, file: Path) -> float:
    if rival.name != "ClickHouse":
        return speed(file, on_core(rival.command))
    command = [str(file) if word == "FILE" else word for word in rival.command]
    return file.stat().st_size / 1e6 / float(subprocess.run(on_core(command), capture_output=True, check=True).stdout)


def best_of(runs: list[tuple[float, float]]) -> tuple[float, float]:
    return max(run[0] for run in runs), max(run[1] for run in runs)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--chart", type=Path, help="draw the jobs in this SVG file")
    parser.add_argument("--real", type=Path, help="the folder of the files named real.*; else their jobs are left out")
    args = parser.parse_args()
    print(f"Seed {args.seed}, {args.megabytes} MB files, best of {args.runs}; MB of input a second.\n")
    with tempfile.TemporaryDirectory() as folder:
        print("| on one core | rival | it | qs | ratio |\n|---|---|--:|--:|--:|")
        rows = []
        for job, name, rival in JOBS:
            is_real = name.startswith("real.")
            if args.only not in f"{job} < {name}" or not is_installed(rival) or (is_real and not args.real):
                continue
            file = args.real / name if is_real else input_file(Path(folder), name, args.seed, args.megabytes)
            runs = [(rival_speed(rival, file), speed(file, on_core([args.qs, *job.split()]))) for _ in range(args.runs)]
            theirs, ours = best_of(runs)
            print(f"| `{job} < {name}` | {rival.name} | {theirs:.0f} | {ours:.0f} | {ours / theirs:.1f} |", flush=True)
            if file.suffix != ".gz":
                rows.append(chart.Row(f"{job} < {name}", ours, rival.name, theirs))

        print(f"\n| on {len(CORES)} cores | a process for each | one qs | ratio |\n|---|--:|--:|--:|")
        for job, name in ON_EVERY_CORE:
            if args.only in f"{job} < {name}":
                file = input_file(Path(folder), name, args.seed, args.megabytes)
                each = [on_core([args.qs, job], core) for core in CORES]
                theirs, ours = best_of([(speed(file, *each), speed(file, [args.qs, job])) for _ in range(args.runs)])
                print(f"| `{job} < {name}` | {theirs:.0f} | {ours:.0f} | {ours / theirs:.2f} |", flush=True)
    if args.chart:
        args.chart.write_text(chart.draw(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
