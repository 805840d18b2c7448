"""Measure what one call costs, the memory that long streams need, and how one record's cost grows."""
import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable

GIGABYTE = "head -c 1000000000"
STREAMS = {
    "escape": f"yes 'one line, with no end ' | tr -d '\\n' | {GIGABYTE}",
    "unescape": f"yes 'one%20line%2C%20with%20no%20end' | tr -d '\\n' | {GIGABYTE}",
    "parse": f"yes 'https://shop.example/s?q=red+shoes&size=9&size=10' | {GIGABYTE}",
    "redact": f"yes 'GET /cb?code=4%2F0A&state=7 HTTP/1.1' | {GIGABYTE}",
    "count": f"yes 'https://shop.example/s?q=red+shoes&size=9&size=10' | {GIGABYTE}",
    "stringify": """echo '['; yes '{"q":"red shoes","size":[9,10]},' | head -n 31000000; echo '{}]'""",
}
RECORDS: list[tuple[str, str, Callable[[int], str]]] = [
    ("parse", "distinct keys", lambda n: f"k{n}=v"),
    ("parse", "one key", lambda n: f"k={n}"),
    ("parse", "keys that differ in the middle", lambda n: f"{'a' * 24}{n:06}{'z' * 24}=v"),
    ("parse -o sh", "keys with one shell name", lambda n: "k" + f"{n:06}".translate(str.maketrans(
        "0123456789", "-.~!*(),;:")) + "=v"),
    ("parse --nested", "an array of objects", lambda n: f"a[{n // 2}][k{n % 2}]=v"),
    ("edit --drop *a*a*a*a*a*a*a*b", "keys that nearly match", lambda n: f"{'a' * 30}{n}=v"),
]
# What a long line for redact starts with, repeats, and ends with.
LONG_LINES = [
    ("/s?", "token=S&", "a=1"),
    ("/s?u=", "%2526token%253DS", ""),
    ("/s?u=", "%25", "&token=S"),
    ("/s?token=S&u=", "+", "%3Ftoken%3DS"),
    ("see ", "token=S ", "now"),
    ("see ", "a=", " token=S"),
    ("see ", "/?a=1 ", "token=S"),
    ('{"token":[', "1,", "1]}"),
    ("[", "[],", '{"token":"S"}]'),
    ("{", '"token":"S",', '"a":1}'),
    ('{"a":"', "\\n", 'token=S"}'),
    ('{"a":"', "\\\\", ' token=S"}'),
    ('{"a":"', '{\\"token\\":1}', '"}'),
    ("", "<token>S</token>", ""),
    ("", "<a b=1>", "token=S"),
    ("at=info ", "a=1 ", "token=S"),
    ("curl ", "-u a:S ", "-s"),
    ("id,token\n1,S\n", ",", "S"),
]


def cost(feed: str, command: list[str]) -> tuple[float, float]:
    """Milliseconds and peak MiB. GNU time measures the peak: a child of ours would start with Python's."""
    start = time.perf_counter()
    run = subprocess.run(["sh", "-c", feed + ' time -f %M "$@" > /dev/null', "sh", *command],
                         check=True, capture_output=True)
    return 1000 * (time.perf_counter() - start), int(run.stderr.split()[-1]) / 1024


def show_one_call(qs: str, folder: Path) -> None:
    subprocess.run(["hyperfine", "-N", "--warmup=300", "--runs=3000", "--export-json", folder / "calls.json",
                    "/bin/true", f"{qs} parse a=1"], check=True, capture_output=True)
    nothing, ours = (1e6 * result["median"] for result in json.loads((folder / "calls.json").read_text())["results"])
    print(f"`qs parse a=1` takes {ours:.0f} µs, {ours / nothing:.2f} times `/bin/true`.\n")


def show_streams(qs: str) -> None:
    print("| 1 GB through | peak MiB, one thread | two | eight |\n|---|--:|--:|--:|")
    for command, feed in STREAMS.items():
        peaks = (cost(f"({feed}) |", [qs, command, "-j", jobs])[1] for jobs in "128")
        print(f"| `{command}` | " + " | ".join(f"{peak:.1f}" for peak in peaks) + " |", flush=True)


def show_distinct_values(qs: str, folder: Path) -> None:
    values, queries = folder / "values", folder / "queries"
    subprocess.run(f"seq 10000000 | shuf | tee {values} | sed s/^/q=/ > {queries}", shell=True, check=True)
    print("\n| ten million distinct values | ms | peak MiB |\n|---|--:|--:|")
    for name, command in (("qs count q", [qs, "count", "q", "-f", str(queries)]),
                          ("sort \\| uniq -c", ["sh", "-c", f"LC_ALL=C sort {values} | LC_ALL=C uniq -c"])):
        print("| `{}` | {:.0f} | {:.0f} |".format(name, *cost("", command)), flush=True)


def show_small_files(qs: str, folder: Path) -> None:
    files = [str(folder / f"{number}.md") for number in range(1000)]
    for file in files:
        Path(file).write_text("# Notes\n\n" + "See [the shop](https://shop.example/s?q=hat&utm_source=notes).\n" * 60)
    ours, cat = (min(cost("", [*command, *files])[0] for _ in range(5))
                 for command in ([qs, "edit", "--drop-trackers", "-f"], ["cat"]))
    print(f"\n`edit --drop-trackers` takes {ours:.0f} ms on a thousand files of 4 KB, and `cat` {cat:.0f} ms.")


def show_growth(qs: str, folder: Path) -> None:
    print("\n| one record of | 50,000 pairs: ms | MiB | 500,000 pairs: ms | MiB |\n|---|--:|--:|--:|--:|")
    file = folder / "record"
    for command, name, pair in RECORDS:
        figures: list[float] = []
        for count in (50_000, 500_000):
            file.write_text("&".join(map(pair, range(count))))
            figures += min(cost(f"< {file}", [qs, *command.split()]) for _ in range(5))
        print(f"| {name}, `{command}` | " + " | ".join(f"{figure:.1f}" for figure in figures) + " |", flush=True)


def show_long_lines(qs: str, folder: Path) -> None:
    size = 32 << 20
    print("\n| `redact` on 32 MiB of | peak MiB | times the line |\n|---|--:|--:|")
    file = folder / "line"
    for start, fragment, end in LONG_LINES:
        file.write_text(start + fragment * (size // len(fragment)) + end + "\n")
        peak = cost(f"< {file}", [qs, "redact"])[1]
        print(f"| `{fragment}` after `{start!r}` | {peak:.0f} | {peak * (1 << 20) / size:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qs")
    qs = parser.parse_args().qs
    with tempfile.TemporaryDirectory() as folder:
        show_one_call(qs, Path(folder))
        show_streams(qs)
        show_distinct_values(qs, Path(folder))
        show_small_files(qs, Path(folder))
        show_growth(qs, Path(folder))
        show_long_lines(qs, Path(folder))


if __name__ == "__main__":
    main()
