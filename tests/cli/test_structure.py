"""`parse --deep`, `--dots` and `--arrays comma` give back the structure that went into a query."""
import json
import random
import unittest
from urllib.parse import quote, urlencode

from harness import code_paths, qs

SEED = 8259
RECORDS = 300
NAMES = ["a", "b", "id", "é", "x y", 'q"', "a_name_of_more_than_sixteen_bytes", "n" * 70]
PIECES = ["a", "7", ",", ".", "&", "=", "+", " ", "%2C", "#", '"', "\\", "\n", "]", "é", "😀", "long" * 20]


def random_text(chance):
    """It has no = after a #, which would make it a URL with pairs in its fragment."""
    text, mark, fragment = "".join(chance.choices(PIECES, k=chance.randint(0, 4))).partition("#")
    return text + mark + fragment.replace("=", "")


def random_object(chance, make_value):
    return {name: make_value() for name in chance.sample(NAMES, chance.randint(1, 3))}


def random_tree(chance, depth):
    """Arrays have two elements or more, because a list of one has no comma."""
    kind = chance.randrange(3) if depth > 0 else 0
    if kind == 1:
        return [random_tree(chance, depth - 1) for _ in range(chance.randint(2, 3))]
    return random_object(chance, lambda: random_tree(chance, depth - 1)) if kind == 2 else random_text(chance)


def random_json(chance):
    words = [None, True, False, -1, 2.5, 10 ** 30, [], {}]
    return [random_object(chance, lambda: chance.choice(words)), random_tree(chance, 2)][:chance.randint(0, 2)]


def random_deep_query(chance, depth):
    """Gives a query, and what --deep makes of it."""
    texts, expected = {}, {}
    for name in ["k", *chance.sample(NAMES, chance.randint(0, 2))]:
        kind = chance.randrange(3) if depth > 0 else 0
        if kind == 0:
            texts[name] = expected[name] = random_text(chance)
        elif kind == 1:
            expected[name] = random_json(chance)
            texts[name] = json.dumps(expected[name], indent=chance.choice([None, 1]),
                                     ensure_ascii=chance.random() < 0.5)
        else:
            query, inner = random_deep_query(chance, depth - 1)
            texts[name], expected[name] = f'/"é"?{query}', {"address": '/"é"', "query": inner}
            if chance.random() < 0.5:
                expected[name]["fragment"] = random_text(chance).replace("=", "")
                if chance.random() < 0.5:
                    expected[name]["fragment"], inner["#"] = random_deep_query(chance, 0)
                texts[name] += "#" + expected[name]["fragment"]
    return urlencode(texts, quote_via=quote), expected


class Structure(unittest.TestCase):
    def check_parse(self, options, queries, expected):
        layouts = {"json": {"separators": (",", ":")}, "pretty": {"indent": 2}}
        for path in code_paths():
            for output, layout in layouts.items():
                with self.subTest(options=options, path=path, output=output):
                    result = qs("parse", "--from", "query", "-o", output, *options, stdin=queries, simd=path)
                    self.assertEqual(result.stderr, b"")
                    wanted = "".join(json.dumps(record, ensure_ascii=False, **layout) + "\n" for record in expected)
                    for line, wanted_line in zip(result.stdout.decode().split("\n"), wanted.split("\n")):
                        self.assertEqual(line, wanted_line)

    def check_round_trip(self, writing, reading):
        chance = random.Random(SEED)
        records = [random_object(chance, lambda: random_tree(chance, 3)) for _ in range(RECORDS)]
        written = qs("stringify", *writing, stdin="\n".join(map(json.dumps, records)).encode())
        self.assertEqual(written.stderr, b"")
        self.check_parse(reading, written.stdout, records)

    def test_dots(self):
        self.check_round_trip(["--dots"], ["--dots"])

    def test_commas(self):
        for nesting in "--nested", "--dots":
            self.check_round_trip([nesting, "--arrays", "comma"], [nesting, "--arrays", "comma"])

    def test_empty_brackets(self):
        for nesting in "--nested", "--dots":
            self.check_round_trip([nesting, "--arrays", "brackets"], [nesting])

    def test_deep(self):
        chance = random.Random(SEED)
        queries, expected = zip(*(random_deep_query(chance, 4) for _ in range(RECORDS)))
        self.check_parse(["--deep"], "\n".join(queries).encode(), expected)


if __name__ == "__main__":
    unittest.main()
