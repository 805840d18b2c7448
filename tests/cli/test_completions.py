"""The completions, tried in the real shells."""
import unittest

from options import COMMANDS, names_of, options_of
from harness import BUILD
from shell import ShellTest, needs
from terminal import on_terminal

SCRIPTS = str(BUILD.resolve() / "completions")
FORMATS = {"json", "pretty", "pairs", "lines", "sh"}

# In both, Ctrl-G inserts every candidate, and Ctrl-T moves the line to a file.
BASHRC = r"""
source "$SCRIPTS/qs"
bind '"\C-g": insert-completions'
bind -x '"\C-t": printf "%s\n" "$READLINE_LINE" >>completed; READLINE_LINE='
"""
ZSHRC = r"""
fpath=($SCRIPTS $fpath)
autoload -U compinit && compinit -u -D
zstyle ':completion:*' verbose no
insert-all() { _main_complete; compstate[insert]=all; compstate[list]= }
save-line() { print -r -- $BUFFER >>completed; BUFFER= }
zle -C insert-all complete-word insert-all
zle -N save-line
bindkey -e '^G' insert-all '^T' save-line
"""


def bare(candidate):
    """Shells differ on whether --output= is part of a candidate."""
    name, _, choice = candidate.partition("=")
    return choice or name


class EveryShell:
    """A subclass gives `offers`: for each line, the set of words that could end it."""

    def check(self, expected):
        (self.folder / "some.log").touch()
        offered = [set(map(bare, words)) for words in self.offers(list(expected))]
        self.assertEqual(dict(zip(expected, offered)), expected)

    def test_commands(self):
        self.check({
            "qs ": {*COMMANDS, "help"},
            "qs e": {"escape", "edit", "explain"},
            "qs --": {"--help", "--version"},
            "qs help ": set(COMMANDS),
            "qs help str": {"stringify"},
            "qs help parse ": set(),
            "qs nonsense --": set(),
        })

    def test_options_of_each_command(self):
        self.check({f"qs {command} --": names_of(command) for command in COMMANDS})

    def test_arguments_of_each_option(self):
        for command in COMMANDS:
            self.check({f"qs {command} {name} ": set(option.choices)
                        for option in options_of(command) if option.has_argument
                        for name in (option.name, option.letter) if name})

    def test_choices_however_they_are_typed(self):
        self.check({
            "qs parse --output=": FORMATS,
            "qs parse --output=p": {"pretty", "pairs"},
            "qs parse --output p": {"pretty", "pairs"},
            "qs parse -oj": {"-ojson"},
            "qs parse 'https://shop.example/?a=1' --nested -o ": FORMATS,
        })

    def test_options_after_other_words(self):
        self.check({
            "qs parse a=1 --ne": {"--nested"},
            "qs edit --set a=1 --se": {"--set", "--sep"},
            "qs get parse --al": {"--all"},
            "qs parse -- --ne": set(),
        })

    def test_file_names_after_an_option_that_means_files(self):
        self.check(dict.fromkeys([
            "qs parse -f so", "qs count q --files so", "qs edit -i --sort so", "qs redact --in-place a.log so",
            "qs grep -vf q so", "qs get q -f -- so",
        ], {"some.log"}))
        self.check({
            "qs grep -i so": set(),
            "qs get -kf so": set(),
            "qs listen -f so": set(),
            "qs get -f --default so": set(),
            "qs parse -f -o ": FORMATS,
            "qs parse -f --ne": {"--nested"},
        })

    def test_one_name_has_each_commands_own_meaning(self):
        self.check({
            "qs get -o ": {"tsv", "csv", "json"},
            "qs listen -o ": FORMATS,
            "qs stringify --from ": {"auto", "json", "lines", "csv"},
            "qs parse --arrays ": {"repeat", "comma"},
            "qs grep -c --inv": {"--invert-match"},
        })

    def test_file_names_otherwise_only_after_a_redirection(self):
        self.check({
            "qs parse ": set(),
            "qs escape so": set(),
            "qs get --default so": set(),
            "qs parse < so": {"some.log"},
        })


class LineEditor(EveryShell):
    """A subclass gives `shell`, a command that reads one of the files above."""

    def after_key(self, key, lines):
        needs(self.shell[0])
        (self.folder / ".bashrc").write_text(BASHRC)
        (self.folder / ".zshrc").write_text(ZSHRC)
        completed = self.folder / "completed"
        completed.write_text("")
        keys = "".join(f"{line}{key}\x14" for line in lines) + "exit 0\n"
        status, screen = on_terminal(self, *self.shell, keys=keys.encode(), edits_lines=True, SCRIPTS=SCRIPTS,
                                     ZDOTDIR=str(self.folder), INPUTRC="/dev/null")
        self.assertEqual(status, 0, screen)
        return completed.read_text().splitlines()

    def offers(self, lines):
        return [[] if after == before else after[before.rindex(" "):].split()
                for before, after in zip(lines, self.after_key("\x07", lines))]

    def test_one_tab_finishes_the_only_candidate(self):
        lines = self.after_key("\t", ["qs par", "qs parse a=1 --nes", "qs parse --output=j", "qs get --from l"])
        self.assertEqual([line.rstrip() for line in lines],
                         ["qs parse", "qs parse a=1 --nested", "qs parse --output=json", "qs get --from log"])


class Bash(LineEditor, ShellTest):
    shell = ["bash", "--rcfile", ".bashrc", "-i"]

    def test_shellcheck(self):
        self.assertEqual(self.output_of("shellcheck", f"{SCRIPTS}/qs"), "")


class Zsh(LineEditor, ShellTest):
    shell = ["zsh", "--no-global-rcs", "-i"]


class Fish(EveryShell, ShellTest):
    def offers(self, lines):
        script = 'source $SCRIPTS/qs.fish; for line in $argv; echo (complete -C $line | cut -f 1); end'
        output = self.output_of("fish", "--no-config", "-c", script, *lines, SCRIPTS=SCRIPTS)
        # Where nothing starts with the typed word, fish offers whatever holds its letters.
        return [[word for word in words.split() if word.startswith(line.split(" ")[-1])]
                for line, words in zip(lines, output.splitlines())]


if __name__ == "__main__":
    unittest.main()
