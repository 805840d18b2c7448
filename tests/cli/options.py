"""The commands and options, as the argument parser knows them, to hold the help and the docs against."""
import functools
import re
from typing import NamedTuple

from harness import SOURCE, qs

TABLES = (SOURCE / "src" / "cli" / "options.c").read_text()
COMMANDS = re.findall(r'^    \[[A-Z]+\] = \{"(\w+)"', TABLES, re.MULTILINE)
LETTERS = dict(re.findall(r"""^    \[OPTION_\w+\] = \{"([\w-]+)", (?:'(.)')?""", TABLES, re.MULTILINE))


class Option(NamedTuple):
    name: str  # such as --output
    letter: str  # such as -o, or empty
    has_argument: bool
    choices: list


@functools.cache
def options_of(command):
    """Tries every name on the command. --help keeps it from running."""
    options = []
    for name, letter in LETTERS.items():
        result = qs(command, "--help", f"--{name}")
        wanted = re.match(rf"qs: --{name} needs an argument: (.*)", result.stderr.decode())
        choices = re.split(", | or ", wanted[1]) if wanted and " or " in wanted[1] else []
        if wanted or result.returncode == 0:
            options.append(Option(f"--{name}", letter and f"-{letter}", bool(wanted), choices))
    return options


def names_of(command):
    return {option.name for option in options_of(command)}
