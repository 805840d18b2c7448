"""What the tests of the promises share. QS_TEST_SEED picks other inputs."""
import json
import os
import random
import unittest

from harness import qs


def seeded(name):
    return random.Random(f"{os.environ.get('QS_TEST_SEED', 1)} {name}")


def lines(texts):
    return "".join(text + "\n" for text in texts)


def run(*words, text=""):
    """The status, stdout and stderr."""
    result = qs(*words, stdin=text.encode())
    return result.returncode, result.stdout.decode(errors="backslashreplace"), result.stderr.decode()


class Case(unittest.TestCase):
    def output(self, *words, text=""):
        status, stdout, stderr = run(*words, text=text)
        self.assertEqual(status, 0, stderr)
        return stdout

    def rows(self, *words, text=""):
        return [json.loads(line) for line in self.output(*words, text=text).split("\n")[:-1]]

    def pairs(self, *words, text=""):
        return self.rows("parse", "-o", "pairs", *words, text=text)

    def assert_same_items(self, got, wanted):
        """Shows only the first difference."""
        for one, other in zip(got, wanted):
            self.assertEqual(one, other)
        self.assertEqual(len(got), len(wanted))
