"""Each allocation fails in turn. qs either does without it, or says so and has written nothing wrong."""
import itertools
import unittest

from scenarios import NO_SUCH_ALLOCATION, SCENARIOS, ScenarioTest, run_faulty, scenario

# These are long enough that buffers grow when they already hold results.
LONG = "x" * 2000
GROWING_SCENARIOS = [
    scenario("parse", f"a=1\nb=%22{LONG}\n", f'{{"a":"1"}}\n{{"b":"\\"{LONG}"}}\n'),
    scenario("parse -o sh", f"a=1\nb={LONG}'{LONG}\n", f"QS_a='1'\nQS_b='{LONG}'\\''{LONG}'\n"),
    scenario("parse --nested", f"a=1\nb[{LONG}]=2\n", f'{{"a":"1"}}\n{{"b":{{"{LONG}":"2"}}}}\n'),
    scenario("unescape --charset latin1", f"%E9\n%E9{LONG}\n", f"é\né{LONG}\n"),
    scenario("get --charset latin1 a", f"a=%E9\na=%E9{LONG}\n", f"é\né{LONG}\n"),
    scenario("get -k a", f"a=1\na={LONG}\n", f"1\n{LONG}\n"),
    scenario("edit --drop a", f"b=1\na=1&b={LONG}\n", f"b=1\nb={LONG}\n"),
    scenario("stringify", f"a=1\n--\nb=$'{LONG}'\n", f"a=1\nb={LONG}\n"),
    scenario("stringify --nested", f'{{"a":1}}{{"b":{{"{LONG}":"{LONG}\\n"}}}}', f"a=1\nb%5B{LONG}%5D={LONG}%0A\n"),
    scenario(f"stringify --url /s?{LONG}#{LONG} a=1", "", f"/s?{LONG}&a=1#{LONG}\n"),
]


class Allocations(ScenarioTest):
    def assert_honest(self, each, result):
        if result.returncode != 4:
            self.assertEqual((result.stdout, result.returncode), (each.stdout, 3 if each.stderr else 0))
            self.assertEqual(result.stderr.count(b"\n"), each.stderr.count(b"\n"))  # one may say less
            return
        *refusals, last = result.stderr.splitlines(keepends=True)
        self.assertEqual(last, b"qs: out of memory\n")
        self.assertEqual(refusals, each.stderr.splitlines(keepends=True)[:len(refusals)])
        lines = result.stdout.splitlines(keepends=True)
        self.assertEqual(lines, each.stdout.splitlines(keepends=True)[:len(lines)])

    def test_each_allocation_fails(self):
        for each in SCENARIOS + GROWING_SCENARIOS:
            for number in itertools.count(1):
                result = run_faulty(each.words, each.stdin, FAULT_ALLOCATION=number)
                if result.returncode == NO_SUCH_ALLOCATION:
                    break
                with self.subTest(each.command[:60], allocation=number):
                    self.assert_honest(each, result)
                self.assertLess(number, 200, "the allocations do not end")
            self.assertGreater(number, 1, "the shim saw no allocation")


if __name__ == "__main__":
    unittest.main()
