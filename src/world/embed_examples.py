#!/usr/bin/env python3
"""Writes the example worlds as the C table that example_texts.h declares.

Usage: embed_examples.py OUTPUT.c WORLD.yaml...
"""

import re
import sys
from pathlib import Path


def literal(text: str) -> str:
    """A C string in ASCII. A question mark is escaped too, as it could start a trigraph."""
    return '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\?' else f"\\{b:03o}" for b in text.encode()) + '"'


def row(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    title = re.search(r"^name: (\w[^#\n]*)$", text, re.MULTILINE)
    if not title:
        sys.exit(f"{path}: an example needs a line 'name: TITLE', with no quotes or comment")
    lines = "\n".join(map(literal, text.splitlines(keepends=True)))
    return f"{{{literal(path.stem)}, {literal(title[1])},\n{lines}}},\n"


def main() -> None:
    output, *worlds = map(Path, sys.argv[1:])
    rows = "".join(map(row, sorted(worlds, key=lambda path: path.stem)))
    output.write_text(
        '#include "world/example_texts.h"\n\n'
        f"const carom_example EXAMPLES[] = {{\n{rows}}};\nconst size_t EXAMPLE_COUNT = {len(worlds)};\n"
    )


if __name__ == "__main__":
    main()
