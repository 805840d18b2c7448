"""What stringify promises of large, slow and generated input."""
import json
import random
import select
import subprocess
import unittest

from harness import QS, qs

BLOCK = 256 << 10


def lines_of(values, **layout):
    return "".join(json.dumps(value, **layout) + "\n" for value in values).encode()


def flat_record(rng):
    return {f"k{number}": "x y" * rng.choice([0, 1, 9, 2000]) for number in range(rng.randint(1, 4))}


def query_of(record):
    return "&".join(f"{key}={value.replace(' ', '%20')}" for key, value in record.items()).encode() + b"\n"


def nested_value(rng, depth):
    kind = rng.choice("sooaa" if depth else "s")
    if kind == "o":
        return {name: nested_value(rng, depth - 1) for name in rng.sample("ab", rng.randint(1, 2))}
    if kind == "a":
        return [nested_value(rng, depth - 1) for _ in range(rng.randint(1, 3))]
    return str(rng.randrange(100))


class Stringify(unittest.TestCase):
    def test_nested_values_read_back(self):
        rng = random.Random(1)
        given = lines_of(({"v": nested_value(rng, 4)} for _ in range(5000)), separators=(",", ":"))
        for form in ("--nested", "--dots"):
            for arrays in ("index", "brackets"):
                with self.subTest(form, arrays=arrays):
                    queries = qs("stringify", form, "--arrays", arrays, "--safe", "[]", stdin=given).stdout
                    self.assertEqual(b"[][a]" in queries or b"[].a" in queries, arrays == "brackets")
                    read_back = qs("parse", form, "--from", "query", stdin=queries).stdout
                    wrong = [pair for pair in zip(given.split(), read_back.split()) if pair[0] != pair[1]]
                    self.assertEqual((wrong[:3], len(read_back)), ([], len(given)))

    def test_every_layout_gives_the_same_on_any_number_of_threads(self):
        rng = random.Random(2)
        records = [flat_record(rng) for _ in range(800)]
        queries = b"".join(map(query_of, records))
        pairs = "--\n".join("".join(f"{key}={value}\n" for key, value in record.items()) for record in records)
        layouts = {
            "lines": lines_of(records),
            "pretty": lines_of(records, indent=2),
            "one line": lines_of(records).replace(b"\n", b""),
            "array": lines_of([records]),
            "unindented array": lines_of([records], indent=0),
            "pairs": pairs.encode(),
        }
        for name, given in layouts.items():
            self.assertGreater(len(given), 8 * BLOCK)
            for jobs in ("1", "7"):
                with self.subTest(name, jobs=jobs):
                    result = qs("stringify", "-j", jobs, stdin=given)
                    self.assertEqual((result.returncode, result.stderr), (0, b""))
                    self.assertTrue(result.stdout == queries, "wrong output")  # too long to show

    def test_messages_count_lines_across_blocks(self):
        good = b'{"a":"' + b"x" * 57 + b'"}\n'
        given = (good * 5000 + b'{"a":\n1,}\n') * 3
        for jobs in ("1", "7"):
            result = qs("stringify", "-j", jobs, stdin=given)
            self.assertEqual((result.returncode, result.stdout.count(b"\n")), (3, 15000))
            self.assertEqual(result.stderr.decode().splitlines(), [
                f"qs: line {line}: expected a key in double quotes (line {line + 1}, column 3)"
                for line in (5001, 10003, 15005)])

    def test_objects_inside_a_record_are_no_records(self):
        count = BLOCK
        given = b'{"a":[\n' + b'{"b":1}\n,\n' * count + b"2]}\n"
        result = qs("stringify", "--nested", "--arrays", "brackets", "--verbatim", "-j", "7", stdin=given)
        self.assertTrue(result.stdout == b"a[][b]=1&" * count + b"a[]=2\n", "wrong output")

    def test_an_error_deep_in_a_record_is_met_at_each_level(self):
        for opener in (b"[\n", b'{"a":\n'):
            result = qs("stringify", stdin=opener * 9 + b"[1," + b"2," * BLOCK + b'x\n{"b":1}\n')
            self.assertEqual(result.stdout, b"b=1\n")
            self.assertEqual(result.stderr.decode().splitlines(), [
                f"qs: line {line}: expected a JSON value (line 10, column {2 * BLOCK + 4})" for line in range(1, 11)])

    def test_output_far_larger_than_the_input(self):
        base = "/" + "p" * 9999
        for given in (b"{}\n" * 1000, b"--\n" * 999):
            self.assertTrue(qs("stringify", "--url", base, stdin=given).stdout == f"{base}\n".encode() * 1000)

    def test_large_record_is_written_while_the_input_stays_open(self):
        with subprocess.Popen([QS, "stringify"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            for number in range(3):
                process.stdin.write(b'{"a":%d,\n' % number + b'"b":[],\n' * 50_000 + b'"c":[]}\n')
                process.stdin.flush()
                self.assertTrue(select.select([process.stdout], [], [], 30)[0], "nothing was written")
                self.assertEqual(process.stdout.readline(), b"a=%d\n" % number)


if __name__ == "__main__":
    unittest.main()
