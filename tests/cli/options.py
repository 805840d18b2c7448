"""The commands and options, as the argument parser knows them, to hold the help and the docs against."""
import functools
import re
from typing import NamedTuple

from harness import SOURCE, qs

TABLES = (SOURCE / "src" / "cli" / "options.c").read_text()
COMMANDS = re.findall(r'^    \[[A-Z]+\] = \{"(\w+)"', TABLES, re.MULTILINE)
ROWS = re.findall(r"""^    \[OPTION_\w+\] = \{"([\w-]+)", (?:'(.)', |0, )?(?:true, )?(?:\.commands = )?([^,]+),""",
                  TABLES, re.MULTILINE)
MACROS = dict(re.findall(r"^#define (\w+) (.*)", TABLES, re.MULTILINE))


class Option(NamedTuple):
    name: str  # such as --output
    letter: str  # such as -o, or empty
    has_argument: bool
    choices: list


def commands_in(mask):
    """The commands of a C expression such as FINDERS & ~IN(GREP)."""
    wanted, _, unwanted = mask.partition("& ~")
    found = set()
    for word in re.findall(r"\w+", wanted):
        found |= set(COMMANDS) if word == "EVERY" else commands_in(MACROS[word]) if word in MACROS else {word.lower()}
    return found.intersection(COMMANDS) - (commands_in(unwanted) if unwanted else set())


@functools.cache
def options_of(command):
    """Tries every name on the command. --help keeps it from running."""
    options = []
    # A name can have several rows, for different commands, and not all with the same letter.
    letters = {name: letter for name, letter, mask in ROWS if command in commands_in(mask)}
    for name in dict.fromkeys(name for name, _, _ in ROWS):
        result = qs(command, "--help", f"--{name}")
        wanted = re.match(rf"qs: --{name} needs an argument: (.*)", result.stderr.decode())
        choices = re.split(", | or ", wanted[1]) if wanted and " or " in wanted[1] else []
        if wanted or result.returncode == 0:
            letter = letters[name]
            options.append(Option(f"--{name}", letter and f"-{letter}", bool(wanted), choices))
    return options


def names_of(command):
    return {option.name for option in options_of(command)}
