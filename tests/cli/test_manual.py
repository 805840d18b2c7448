"""The manual page, as its reader sees it."""
import re
import textwrap
import unittest

from options import COMMANDS, names_of, options_of
from harness import BUILD
from shell import ShellTest, needs

PAGE = str(BUILD.resolve() / "man" / "qs.1")


class Manual(ShellTest):
    def shown(self):
        """In UTF-8, where a dash or a quote that was not escaped could not be typed."""
        return re.sub(".\b", "", self.output_of("mandoc", "-T", "utf8", PAGE))

    def section(self, heading):
        return re.search(rf"^ {{0,3}}{heading}\b.*\n((?: {{4}}.*\n|\n)+)", self.shown(), re.MULTILINE)[1]

    def test_lint(self):
        needs("mandoc")
        result = self.run_program("mandoc", "-T", "lint", PAGE)
        complaints = (result.stdout + result.stderr).decode().splitlines()
        # The page is not at fault for this machine's clock.
        self.assertEqual([line for line in complaints if "date in the future" not in line], [])

    def test_fits_80_columns_and_has_no_markup_left(self):
        for line in self.shown().splitlines():
            self.assertLessEqual(len(line), 80, line)
            self.assertNotRegex(line, "`|@[A-Z]")

    def test_each_command_lists_its_options(self):
        for command in COMMANDS:
            own, _, shared = self.section(f"qs {command}").partition("Shared options:")
            described = re.findall(r"\n\n {7}(?:-., )?(--[\w-]+)", own)
            self.assertEqual({*described, *re.findall(r"--[\w-]+", shared)}, names_of(command), command)

    def test_each_option_is_described_with_its_choices(self):
        shared = self.section("SHARED OPTIONS")
        for command in COMMANDS:
            text = "\n\n".join([self.section(f"qs {command}"), shared])
            for option in options_of(command):
                label = (f"{option.letter}, " if option.letter else "") + option.name
                entry = re.search(rf"\n\n {{7}}{label}\s(.+?)\n\n", text, re.DOTALL)
                self.assertTrue(entry, label)
                self.assertLessEqual(set(option.choices), set(re.findall(r"\w+", entry[1])))

    def test_references_lead_to_sections(self):
        page = self.shown()
        references = re.findall(r"(?:see|see\s+also|under|of\s+the)\s+([A-Z]{2,}(?:\s+[A-Z]+\b)+)", page)
        self.assertTrue(references)
        for reference in references:
            self.assertIn(f"\n{' '.join(reference.split())}\n", page)

    def test_examples_print_what_they_show(self):
        sessions = [block for block in map(textwrap.dedent, self.shown().split("\n\n")) if block.startswith("$ ")]
        self.assertEqual("\n".join(["", *sessions]).count("\n$ "), len(re.findall(r"\n *\$ ", self.shown())))
        self.assertTrue(sessions)
        for session in sessions:
            with self.subTest(session):
                self.check_session(session)


if __name__ == "__main__":
    unittest.main()
