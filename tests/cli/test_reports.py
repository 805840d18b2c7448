"""What get, count and grep write is read back by other programs, and fits a terminal."""
import csv
import io
import itertools
import json
import random
import re
import unicodedata
import unittest
from collections import Counter
from urllib.parse import quote

from harness import code_paths
from shell import ShellTest, needs
from terminal import on_terminal

PARTS = ["=", "+", "-", "@", "\t", "\r", "\n", '"', "'", ",", ";", " ", "\\", "$'", "(", "|", "!", "1", ".5", "e3",
         "SUM(A1)", "é", "日本", "word", "x" * 70, "＝", "＋", "－", "＠", "Ａ"]
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
COLOUR = re.compile(r"\x1b\[[\d;]*m")


def random_rows(count):
    rng = random.Random(1)
    return [["".join(rng.choices(PARTS, k=rng.randrange(4))) for _ in "abc"] for _ in range(count)]


def queries(rows):
    return "".join("/?a={}&b={}&c={}\n".format(*(quote(cell, safe="") for cell in row)) for row in rows).encode()


def guarded_for_csv(cell):
    return "'" + cell if cell.startswith(tuple("=+-@＝＋－＠\t\r\n")) and not NUMBER.fullmatch(cell) else cell


def unquoted(cell):
    """Undoes the quoted form, $'...', whose escapes are also Python's."""
    return cell[2:-1].encode().decode("unicode_escape").encode("latin-1").decode() if cell.startswith("$'") else cell


def read_csv(text, **dialect):
    return list(csv.reader(io.StringIO(text, newline=""), strict=True, **dialect))


class Spreadsheets(ShellTest):
    ROWS = random_rows(1500)

    def get(self, *options, **variables):
        return self.output_of("qs", "get", "-k", "a", "-k", "b", "-k", "c", *options, stdin=queries(self.ROWS),
                              **variables)

    def read_with_sqlite(self, text, *commands):
        (self.folder / "rows").write_bytes(text.encode())
        found = self.output_of("sqlite3", ":memory:", "create table t(a, b, c)", *commands, ".mode list",
                               "select hex(a), hex(b), hex(c) from t order by rowid")
        return [[bytes.fromhex(cell).decode() for cell in line.split("|")] for line in found.splitlines()]

    def assert_rows(self, got, wanted):
        for got_row, wanted_row in itertools.zip_longest(got, wanted):
            self.assertEqual(got_row, wanted_row)

    def test_csv_has_every_value_and_no_formula(self):
        wanted = [["a", "b", "c"], *([guarded_for_csv(cell) for cell in row] for row in self.ROWS)]
        for path in code_paths():
            self.assert_rows(read_csv(self.get("-o", "csv", QS_SIMD=path)), wanted)
        self.assert_rows(self.read_with_sqlite(self.get("-o", "csv"), ".import --csv rows t"), wanted)

    def test_raw_csv_is_exact(self):
        self.assert_rows(read_csv(self.get("-o", "csv", "--raw"))[1:], self.ROWS)

    def test_tsv_has_every_value_and_no_formula(self):
        text = self.get()
        rows = [line.split("\t") for line in text.split("\n")[:-1]]
        self.assert_rows(([unquoted(cell) for cell in row] for row in rows), self.ROWS)
        for cell in itertools.chain(*rows):
            self.assertNotRegex(cell, r'^["=＝]|^[-+@－＋＠].*[(|!]')
        self.assert_rows(read_csv(text, delimiter="\t"), rows)
        self.assert_rows(self.read_with_sqlite(text, ".mode tabs", ".import rows t"), rows)

    def test_json_is_exact(self):
        self.assert_rows((list(json.loads(line).values()) for line in self.get("-o", "json").splitlines()), self.ROWS)

    def test_count_guards_its_cells_too(self):
        text = self.output_of("qs", "count", "a", "-o", "csv", stdin=queries(self.ROWS))
        self.assertEqual({cell: int(count) for count, cell in read_csv(text)[1:]},
                         Counter(guarded_for_csv(row[0]) for row in self.ROWS))


class Counts(ShellTest):
    def test_count_agrees_with_sort_and_uniq(self):
        needs("sort", "uniq")
        (self.folder / "urls").write_bytes(queries(random_rows(30_000)))
        for columns in ("a", "-k a -k b", "--field path -k c"):
            lines = self.bash(f"qs get {columns} -o tsv -f urls | sort | uniq -c | sort -s -k 1,1nr").stdout.decode()
            wanted = re.sub(r"(?m)^ *(\d+) ", "\\1\t", lines)
            self.assertGreater(wanted.count("\n"), 1000)
            for jobs, source in itertools.product((1, 2, 5), ("qs count {} -f urls", "cat urls | qs count {}")):
                with self.subTest(columns, jobs=jobs, source=source):
                    got = self.bash(source.format(f"{columns} -j {jobs}")).stdout.decode()
                    self.assertIsNone(next((pair for pair in itertools.zip_longest(got.split("\n"), wanted.split("\n"))
                                            if pair[0] != pair[1]), None))


def width(text):
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


class OnTerminal(ShellTest):
    def shown(self, words, lines, size=(24, 80), **variables):
        (self.folder / "urls").write_bytes("".join(f"{line}\n" for line in lines).encode())
        status, screen = on_terminal(self, "qs", *words, "-f", "urls", size=size, **variables)
        self.assertEqual(status, 0, screen)
        return screen.decode().splitlines()

    def table(self, values, *options, **settings):
        return self.shown(["count", "q", *options], [f"q={quote(value)}" for value in values], NO_COLOR="1", **settings)

    def test_table_has_shares_and_bars(self):
        self.assertEqual(self.table(["日本語"] * 4 + ["e\u0301"] * 3 + ["🙂"]), [
            "count  q        share",
            "    4  日本語   50.0%  " + "█" * 24,
            "    3  e\u0301        37.5%  " + "█" * 18,
            "    1  🙂       12.5%  " + "█" * 6,
        ])

    def test_a_share_of_keys_is_of_the_queries(self):
        lines = self.shown(["count"], ["a=1&b=2", "a=1", "/none"], NO_COLOR="1")
        self.assertEqual([line.split()[:3] for line in lines[1:]], [["2", "a", "100.0%"], ["1", "b", "50.0%"]])

    def test_colour_adds_nothing_else(self):
        plain, coloured = (self.shown(["count"], ["a=1&b=2"], NO_COLOR=setting) for setting in ("1", ""))
        self.assertNotEqual(plain, coloured)
        self.assertEqual(plain, [COLOUR.sub("", line) for line in coloured])

    def test_table_fits_any_window(self):
        values = ["日本語" * 30] * 2 + ["x" * 200, "short", *map(str, range(30))]
        for columns in (20, 21, 30, 41, 50, 51, 80, 200):
            with self.subTest(columns=columns):
                lines = self.table(values, size=(10, columns))
                self.assertLessEqual(max(map(width, lines)), columns, lines)
                self.assertRegex(lines[1], r"^ +2  (日本語)+.*" + "…" * (columns < 200))
                self.assertLessEqual(len({width(line.partition("%")[0]) for line in lines if "%" in line}), 1, lines)

    def test_last_line_says_how_many_rows_are_not_shown(self):
        values = list(map(str, range(100)))
        lines = self.table(values, size=(10, 80))
        self.assertLess(len(lines), 10)
        self.assertRegex(lines[-1], f"^{100 - len(lines[1:-1])} more rows not shown")
        self.assertRegex(self.table(values, "--top", "99", size=(10, 80))[-1], "^1 more row not shown")

    def test_a_format_turns_the_table_off(self):
        self.assertEqual(self.table(["a"], "-o", "tsv"), ["1\ta"])

    def test_table_shows_no_control(self):
        self.assertIn(r"$'\x1B[2J'", self.table(["\x1b[2J"])[1])

    def test_grep_colours_each_pair_where_it_stands(self):
        line = r'see "/p?x=\u00e9&amp;%61=1&amp;b=2" and /p?a=3&ab=4'
        self.assertEqual(self.shown(["grep", "a"], [line]),
                         [line.replace("%61=1", "\x1b[1;31m%61=1\x1b[0m").replace("a=3", "\x1b[1;31ma=3\x1b[0m")])
        self.assertEqual(self.shown(["grep", "a"], [line], NO_COLOR="1"), [line])
        self.assertEqual(self.shown(["grep", "-v", "c"], [line]), [line])

    def test_grep_colours_only_a_query_that_fits_all(self):
        self.assertEqual(self.shown(["grep", "-k", "a", "-k", "b"], ["see /?a=1 /?b=2&a=3"]),
                         ["see /?a=1 /?\x1b[1;31mb=2\x1b[0m&\x1b[1;31ma=3\x1b[0m"])

    def test_grep_shows_no_control(self):
        self.assertEqual(self.shown(["grep", "a"], ["a=\x1b[2J"]), [r"$'a=\x1B[2J'"])


if __name__ == "__main__":
    unittest.main()
