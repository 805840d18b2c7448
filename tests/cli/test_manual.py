"""The manual pages, as their reader sees them."""
import re
import textwrap
import unittest

from options import COMMANDS, names_of, options_of
from harness import BUILD, SOURCE
from shell import ShellTest, needs

COMMAND_PAGE = "qs.1"
FORMATS_PAGE = "qs-formats.7"


def path_of(page):
    return str(BUILD.resolve() / "man" / page)


class PageTest(ShellTest):
    page = None

    def shown(self, page=None):
        """In UTF-8, where a dash or a quote that was not escaped could not be typed."""
        return re.sub(".\b", "", self.output_of("mandoc", "-T", "utf8", path_of(page or self.page)))

    def section(self, heading):
        return re.search(rf"^ {{0,3}}{heading}\b.*\n((?: {{4}}.*\n|\n)+)", self.shown(), re.MULTILINE)[1]

    def literals(self, heading):
        """What the source of a section has between backquotes."""
        source = (SOURCE / "man" / f"{self.page}.in").read_text()
        return re.findall(r"`([^`]*)`", re.search(rf"^\.S[HS] {heading}\n(.*?)^\.S[HS] ", source, re.M | re.S)[1])


class AnyPage:
    def test_lint(self):
        needs("mandoc")
        result = self.run_program("mandoc", "-T", "lint", path_of(self.page))
        complaints = (result.stdout + result.stderr).decode().splitlines()
        # The page is not at fault for this machine's clock.
        self.assertEqual([line for line in complaints if "date in the future" not in line], [])

    def test_groff_has_no_warning(self):
        self.output_of("groff", "-man", "-Tutf8", "-ww", "-z", path_of(self.page))

    def test_fits_80_columns_and_has_no_markup_left(self):
        for line in self.shown().splitlines():
            self.assertLessEqual(len(line), 80, line)
            self.assertNotRegex(line, "`|@[A-Z]")

    def test_references_lead_to_sections(self):
        text = " ".join(self.shown().split())
        references = re.findall(r"(?:[Ss]ee|under|of the) ([A-Z]{2,}(?: [A-Z]+\b)*)( in qs-formats)?", text)
        self.assertTrue(references)
        for section, is_elsewhere in references:
            if section not in ("URL", "WHATWG"):
                self.assertIn(f"\n{section}\n", self.shown(FORMATS_PAGE if is_elsewhere else None), section)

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


class Commands(AnyPage, PageTest):
    page = COMMAND_PAGE

    def test_each_command_lists_its_options(self):
        for command in COMMANDS:
            own, _, shared = self.section(f"qs {command}").partition("Shared options:")
            described = re.findall(r"^ {7}(?:-., )?(--[\w-]+)(?: \S+)?(?:$| +[A-Z][a-z])", own, re.MULTILINE)
            self.assertEqual({*described, *re.findall(r"--[\w-]+", shared)}, names_of(command), command)

    def test_each_option_is_described_with_its_choices(self):
        shared = self.section("SHARED OPTIONS")
        for command in COMMANDS:
            text = self.section(f"qs {command}").partition("Shared options:")[0] + shared
            for option in options_of(command):
                label = (f"{option.letter}, " if option.letter else "") + option.name
                entry = re.search(rf"^ {{7}}{label}(?: \S+)?(?:\n {{14}}| +)([A-Z].*\n(?: {{14}}.*\n)*)", text, re.M)
                self.assertTrue(entry, label)
                words = self.section("FIELDS") if option.name == "--field" else entry[1]
                self.assertLessEqual(set(option.choices), set(re.findall(r"\w+", words)), label)


class Formats(AnyPage, PageTest):
    page = FORMATS_PAGE

    def test_names_each_format_as_the_field_does(self):
        inputs = {
            "list": "/s?q=1",
            "access-log": '::1 - - [02/Jan/2027:10:00:00 +0000] "GET /s?q=1 HTTP/1.1" 200 5',
            "w3c": "#Fields: cs-uri-stem cs-uri-query\n/s q=1",
            "json": '{"u":"/s?q=1"}',
            "logfmt": "at=info u=/s?q=1",
            "table": "n,u\n1,/s?q=1",
            "settings": "u: /s?q=1",
            "markup": '<a href="/s?q=1">',
            "command": "curl 'https://a.example/s?q=1'",
            "prose": "See /s?q=1 now.",
        }
        self.assertEqual(re.findall(r"^ {7}([\w-]+)  +[A-Z]", self.section("FORMATS"), re.MULTILINE), list(inputs))
        for name, text in inputs.items():
            self.assertEqual(self.output_of("qs", "get", "--field", "format", stdin=text.encode()), f"{name}\n")

    def test_each_example_of_an_end_ends_there(self):
        examples = [text for text in self.literals("PROSE") if "/p?a=1" in text]
        self.assertEqual(len(examples), 6)
        for example in examples:
            self.assertEqual(self.output_of("qs", "get", "a", "--from", "text", example), "1\n", example)

    def test_each_name_of_a_status_gives_one(self):
        names = re.findall(r"\w+", re.search(r"\n {7}status  (.*\n(?: {8}.*\n)*)", self.section("LOG ENTRIES"))[1])
        self.assertIn("statuscode", names)
        entries = [f'{{"url":"/s","{name}":404}}' for name in names]
        self.assertEqual(self.output_of("qs", "get", "--field", "status", *entries), "404\n" * len(names))

    def test_each_tracker_is_dropped(self):
        rows = self.section("TRACKERS").partition("\n\n")[0].split("•")[1:]
        self.assertIn("gclid", rows[0])
        for row in rows:
            keys, _, sites = " ".join(row.split()).partition(" unless ")[0].partition(" only on ")
            query = "&".join(f"{key.replace('*', 'x')}=1" for key in keys.split(", "))
            for site in (sites or "a.example").split(", "):
                url = f"https://{site}/?ref=1"
                self.assertEqual(self.output_of("qs", "edit", "--drop-trackers", f"{url}&{query}"), f"{url}\n")

    def test_lists_the_keys_and_shapes_that_redact_lists(self):
        shown = {heading: re.split(r"[\s,]+", self.section(heading)) for heading in ("Keys", "Shapes")}
        for line in self.output_of("qs", "redact", "--list").splitlines():
            pattern, place = line.split("\t")
            if place.startswith("as a value"):
                self.assertIn(pattern.rstrip("* "), shown["Shapes"])
            else:
                self.assertIn(pattern, shown["Keys"])

    def with_secrets(self, heading):
        examples = [text for text in self.literals(heading) if re.search(r".(\b|%3D)S\b", text)]
        self.assertTrue(examples)
        return examples

    def test_finds_a_secret_in_each_place_that_it_names(self):
        for place in self.with_secrets("Places"):
            self.assertRegex(self.output_of("qs", "redact", "--mask", "X", "--", place), r"\A(?!.*S\b).*X", place)

    def test_misses_what_it_says_it_does(self):
        missed = self.with_secrets("What redact does not find")
        self.assertEqual(self.output_of("qs", "redact", "--", *missed).splitlines(), missed)


if __name__ == "__main__":
    unittest.main()
