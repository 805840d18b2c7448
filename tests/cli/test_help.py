"""The help screens: true to the parser, no bigger than a screen, and with examples that run."""
import re
import shlex
import unittest

from options import COMMANDS, names_of, options_of
from shell import HAS_LISTEN, ShellTest


class Help(ShellTest):
    def screens(self):
        return [self.output_of("qs", "help", *command.split()) for command in ["", *COMMANDS]]

    def examples(self):
        found = [re.findall(r"^  (qs .*)", screen.partition("\nExamples:\n")[2], re.MULTILINE)
                 for screen in self.screens()]
        self.assertTrue(all(found))
        return sorted({example for examples in found for example in examples})

    def test_each_fits_a_screen_with_the_next_prompt(self):
        for screen in self.screens():
            self.assertLess(len(screen.splitlines()), 24, screen)
            self.assertLess(max(map(len, screen.splitlines())), 80, screen)

    def test_overview_lists_the_commands(self):
        overview = self.output_of("qs", "--help")
        self.assertEqual(re.findall(r"^  (\w+)  ", overview, re.MULTILINE), COMMANDS)
        for words in (["-h"], ["help"], ["help", "help"]):
            self.assertEqual(self.output_of("qs", *words), overview)

    def test_no_command_gets_the_overview_as_an_error(self):
        result = self.bash("qs < /dev/null")
        self.assertEqual((result.returncode, result.stdout), (2, b""))
        self.assertEqual(result.stderr.decode(), self.output_of("qs", "--help"))

    def test_every_way_to_ask_gives_the_same(self):
        for command in COMMANDS:
            ways = (["help", command], ["--help", command], [command, "--help"], [command, "operand", "-h"])
            self.assertEqual(len({self.output_of("qs", *words) for words in ways}), 1, command)

    def test_names_exactly_the_options_that_the_parser_takes(self):
        for command in COMMANDS:
            _, options = self.output_of("qs", "help", command).partition("\nExamples:")[0].split("\n\n", 1)
            self.assertEqual(set(re.findall(r"--[\w-]+", options)) | {"--help"}, names_of(command), command)

    def test_shows_letters_arguments_and_choices_of_the_common_options(self):
        for command in COMMANDS:
            explained, _, named = self.output_of("qs", "help", command).partition("\nMore, in man qs:")
            explained = re.sub(r"\n {8,}", " ", explained)
            named = [*named.partition("\n\n")[0].split(), "--help"]
            for option in options_of(command):
                label = (f"{option.letter}, " if option.letter else "    ") + option.name
                argument = r" [A-Z=\[\]]+" if option.has_argument else ""
                if option.name not in named:
                    self.assertRegex(explained, rf"\n  {label}{argument}  .*{'.*'.join(option.choices)}")

    def test_examples_run_and_print_or_change_something(self):
        (self.folder / "docs").mkdir()
        (self.folder / "notes.txt").write_text("two\nlines\n")
        (self.folder / "access.log").write_text('::1 - - "GET /s?q=red+shoes&utm_source=mail HTTP/1.1" 200 5\n')
        links, link = self.folder / "docs" / "links.md", "[Shop](https://shop.example/?utm_id=7)\n"
        for example in self.examples():
            if not example.startswith("qs listen"):
                with self.subTest(example):
                    links.write_text(link)
                    result = self.bash(example.partition(" > ")[0])
                    self.assertEqual((result.returncode, result.stderr), (int(example.startswith("qs diff")), b""))
                    self.assertTrue(result.stdout or links.read_text() != link)

    @unittest.skipUnless(HAS_LISTEN, "built without listen")
    def test_examples_of_listen_start(self):
        for example in self.examples():
            if example.startswith("qs listen"):
                result = self.run_program(*shlex.split(example), "--port", "0", "--timeout", "0.01")
                self.assertIn(b"listening on http://127.0.0.1:", result.stderr)
                self.assertEqual(result.returncode, 1 if "--count" in example else 0)

    def test_version(self):
        self.assertRegex(self.output_of("qs", "--version", QS_SIMD="portable"), r"\Aqs [\d.]+\nsimd: portable\n\Z")


if __name__ == "__main__":
    unittest.main()
