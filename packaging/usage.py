"""The program's commands and options, read from the help that it prints from its tables of options."""

from __future__ import annotations

import re
import subprocess
from dataclasses import dataclass, field

OPTION = re.compile(r"  (?:-(\w), )?--([\w-]+)(?: (\S+(?: \S+)*))? {2,}(\S.*)")
ENTRY = re.compile(r"  ([a-z][\w-]*) +(\S.*)")
CHOICES = re.compile(r": ((?:\w+, )+\w+ or \w+)$")


@dataclass
class Option:
    letter: str  # or empty
    name: str
    value: str  # what help calls it, or empty for a flag
    help: str
    heading: str

    @property
    def takes_file(self) -> bool:
        return self.value in ("FILE", "TRACE")

    @property
    def choices(self) -> list[str]:
        """The words of a help that ends as in ": this, that or other"."""
        listed = CHOICES.search(self.help.replace(" (default)", ""))
        return re.split(", | or ", listed[1]) if listed and self.value else []


@dataclass
class Command:
    words: list[str]  # those after "carom"
    brief: str
    operands: str = ""
    summary: list[str] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    children: list[Command] = field(default_factory=list)

    def walk(self) -> list[Command]:
        """This command and all those under it."""
        return [self, *(command for child in self.children for command in child.walk())]


def output(program: str, *arguments: str) -> str:
    return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def read_command(program: str, words: list[str], brief: str = "") -> Command:
    """Fails on an indented line that it can't read, so that no option goes missing unseen."""
    usage, *lines = output(program, *words, "--help").splitlines()
    command = Command(words, brief, " ".join(usage.split()[2 + len(words) :]))
    heading = ""
    for line, following in zip(lines, [*lines[1:], ""]):
        if option := OPTION.fullmatch(line):
            letter, name, value, text = option.groups("")
            command.options.append(Option(letter, name, value, text, heading))
        elif entry := ENTRY.fullmatch(line):
            command.children.append(read_command(program, [*words, entry[1]], entry[2]))
        elif line.startswith(" "):
            raise ValueError(f"can't read this line of 'carom {' '.join(words)} --help': {line}")
        elif line.endswith(":") and OPTION.fullmatch(following):
            heading = line[:-1]
        elif line and not command.children:
            command.summary.append(line)
    return command


def read_examples(program: str) -> dict[str, str]:
    """The titles of the example worlds, by name."""
    entries = map(ENTRY.fullmatch, output(program, "examples").splitlines())
    return {entry[1]: entry[2] for entry in entries if entry}
