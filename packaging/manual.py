#!/usr/bin/env python3
"""Prints the man page: the template, with the program's own account of its commands and examples.

Usage: manual.py PROGRAM TEMPLATE
"""

import sys
from pathlib import Path

from usage import Command, Option, output, read_command, read_examples

ESCAPES = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "^": r"\(ha", "~": r"\(ti", '"': r"\(dq"}


def roff(text: str) -> str:
    escaped = "".join(ESCAPES.get(c, c) if c.isascii() else rf"\[u{ord(c):04X}]" for c in text)
    return r"\&" + escaped if text.startswith(".") else escaped


def option_lines(option: Option) -> list[str]:
    letter = rf"\fB\-{option.letter}\fR, " if option.letter else ""
    value = rf" \fI{roff(option.value)}\fR" if option.value else ""
    return [".TP", rf"{letter}\fB\-\-{roff(option.name)}\fR{value}", roff(option.help)]


def command_lines(command: Command) -> list[str]:
    title = " ".join(["carom", *command.words, command.operands]).strip()
    lines = [f'.SS "{roff(title)}"', *map(roff, command.summary)]
    heading = ""
    for option in command.options:
        if option.heading != heading:
            heading = option.heading
            lines += [".PP", roff(heading + ":")]
        lines += option_lines(option)
    return lines + table({child.words[-1]: child.brief for child in command.children})


def table(rows: dict[str, str]) -> list[str]:
    if not rows:
        return []
    width = max(map(len, rows)) + 2
    lines = [line for name, text in rows.items() for line in (f".TP {width}", f".B {roff(name)}", roff(text))]
    return [*lines[:3], ".PD 0", *lines[3:], ".PD"]


def main() -> None:
    program, template = sys.argv[1:]
    root = read_command(program, [])
    parts = {
        "@VERSION@": [output(program, "--version").strip()],
        "@COMMANDS@": table({child.words[0]: child.brief for child in root.children}),
        "@OPTIONS@": [line for command in root.walk()[1:] for line in command_lines(command)],
        "@EXAMPLES@": table(read_examples(program)),
    }
    page = Path(template).read_text(encoding="utf-8")
    for mark, lines in parts.items():
        page = page.replace(mark, "\n".join(lines))
    sys.stdout.write(page)


if __name__ == "__main__":
    main()
