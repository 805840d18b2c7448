"""The manual page, as its reader sees it."""
import re
import textwrap
import unittest

from options import COMMANDS, names_of, options_of
from harness import BUILD, SOURCE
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

    def test_lists_the_keys_that_redact_lists(self):
        listed = re.findall(r"^(?:\*(?=_))?(\S+)\t", self.output_of("qs", "redact", "--list"), re.MULTILINE)
        shown = re.findall(r"[*\w]+", self.section("Keys"))
        self.assertEqual([key for key in listed if key not in shown], [])

    def test_each_tracker_is_dropped(self):
        keys = re.findall(r"[*\w]+", self.section("TRACKERS").split("\n\n")[1])
        self.assertIn("gclid", keys)
        query = "&".join(f"{key.replace('*', 'x')}=1" for key in [*keys, "ref"])
        self.assertEqual(self.output_of("qs", "edit", "--drop-trackers", query), "ref=1\n")

    def test_each_example_of_a_stop_ends_there(self):
        examples = re.findall(r"^ {7}(\S*(?: \S*)?/p\?a=\S+)  ", self.section("Where it ends"), re.MULTILINE)
        self.assertEqual(len(examples), 10)
        for example in examples:
            form = "csv" if example == "/p?a=1,200" else "text"
            self.assertIn(self.output_of("qs", "get", "a", "--from", form, example), ("1\n", "f(1)\n"), example)

    def test_finds_a_secret_in_each_place_that_it_names_and_no_other(self):
        places = ", ".join(re.findall(r"\n\n {7}(\S.*)(?=\n {14})", self.section("Places"))).split(", ")
        self.assertGreater(len(places), 7)
        for place in places:
            self.assertRegex(self.output_of("qs", "redact", "--mask", "x", place), r"\A(?!.*S\b).*x", place)
        source = (SOURCE / "man" / "qs.1.in").read_text().partition(".SS What redact does not find")[2]
        missed = re.findall(r"`([^`]*(?:\bS\b|1234)[^`]*)`", source.partition(".SH")[0])
        self.assertEqual(self.output_of("qs", "redact", "--", *missed).splitlines(), missed)

    def test_examples_print_what_they_show(self):
        """A file that an example shows with cat is there for it, and for the later ones."""
        sessions = [block for block in map(textwrap.dedent, self.shown().split("\n\n")) if block.startswith("$ ")]
        self.assertEqual("\n".join(["", *sessions]).count("\n$ "), len(re.findall(r"\n *\$ ", self.shown())))
        self.assertTrue(sessions)
        for session in sessions:
            for name, text in re.findall(r"^\$ cat (\S+)\n((?:[^$].*\n)+)", session, re.MULTILINE):
                (self.folder / name).write_text(text)
            with self.subTest(session):
                self.check_session(session)


if __name__ == "__main__":
    unittest.main()
