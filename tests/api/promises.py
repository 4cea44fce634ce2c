#!/usr/bin/env python3
"""Checks that what has been released still stands. Usage: promises.py PROGRAM [--record]

released.json lists the declarations of the headers and the options of each command. At a release, --record adds
the new ones to it.
"""

import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RECORD = Path(__file__).with_name("released.json")
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "packaging"))

from usage import read_command

FUNCTION = re.compile(r"^((?:CAROM_API|static inline|typedef)[^;{(]*?\(?\*?(\w+)\)?\([^;{]*)", re.MULTILINE)

# The library hands these out singly by pointer, so they may gain members, as options may.
HANDED_OUT = "collision run_stats motion_event motion_stats explore_summary sample_summary cases_summary"
HANDED_OUT += " verification example recipe"


def split(text, separator):
    return [" ".join(part.split()) for part in text.split(separator) if part.strip()]


def declarations(text):
    for kind, name, body in re.findall(r"typedef (struct|enum) (\w+) \{(.*?)\}", text, re.DOTALL):
        yield f"{kind} {name}", split(body, ";" if kind == "struct" else ",")
    for whole, name in FUNCTION.findall(text):
        yield name, split(whole, ";")
    for name, value in re.findall(r"\b(CAROM_\w+_(?:SLOTS|BINS))[ =]+(\d+)", text):
        yield name, [value]
    yield "macros", re.findall(r"^#define (CAROM_\w+) ", text, re.MULTILINE)


def present(program):
    text = "".join(header.read_text("utf-8") for header in sorted((ROOT / "include" / "carom").glob("*.h")))
    found = dict(declarations(re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)))
    for command in read_command(program, []).walk()[1:]:
        forms = [(option.name, "=" * bool(option.value)) for option in command.options]
        letters = [f"-{option.letter}" for option in command.options if option.letter]
        found[" ".join(["carom", *command.words])] = [f"--{name}{value}" for name, value in forms] + letters
    return found


def stands(name, old, new):
    if name == "macros" or name.startswith("carom "):
        return set(old) <= set(new)
    grows = name.startswith("enum") or old[0] == "size_t size" or name.split("_", 1)[-1] in HANDED_OUT.split()
    return old == (new[: len(old)] if grows else new)


def main():
    found = present(sys.argv[1])
    released = json.loads(RECORD.read_text("utf-8"))
    broken = [name for name, old in released.items() if name not in found or not stands(name, old, found[name])]
    if broken:
        sys.exit("\n".join(f"{name} was released as {released[name]}, and is {found.get(name)}" for name in broken))
    if sys.argv[2:] == ["--record"]:
        lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(found[name])}" for name in sorted(found))
        RECORD.write_text(f"{{\n{lines}\n}}\n", "utf-8")
    print(f"{len(released)} released declarations and commands stand")


if __name__ == "__main__":
    main()
