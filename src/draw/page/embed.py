#!/usr/bin/env python3
"""Joins the page's markup, style and modules into one document, and writes that as a C string.

Usage: embed.py OUTPUT.c PAGE.html STYLE.css... MODULE.js...

The modules come in the order given and share one scope, so each must follow those that it imports.
"""

import re
import sys
from pathlib import Path

IMPORT_OR_EXPORT = re.compile(r'^import \{[^}]*\} from "[^"]*";\n|^export \{\};\n|^export ', re.MULTILINE)
BYTES_A_LINE = 24


def joined(paths: list[Path], suffix: str) -> str:
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths if path.suffix == suffix)
    if re.search(r"</(script|style)|<!--|@TITLE@|@DATA@", text, re.IGNORECASE):
        sys.exit(f"embed.py: a {suffix} file holds markup that would break the page")
    return text


def main() -> None:
    output, markup, *sources = map(Path, sys.argv[1:])
    page = markup.read_text(encoding="utf-8")
    page = page.replace("/* STYLE */", joined(sources, ".css"))
    page = page.replace("/* SCRIPT */", IMPORT_OR_EXPORT.sub("", joined(sources, ".js")))
    data = page.encode() + b"\0"
    rows = (
        "".join(f"'\\x{byte:02x}'," for byte in data[i : i + BYTES_A_LINE]) for i in range(0, len(data), BYTES_A_LINE)
    )
    body = "\n".join(rows)
    output.write_text(f'#include "draw/page/template.h"\n\nconst char PAGE_TEMPLATE[] = {{\n{body}\n}};\n')


if __name__ == "__main__":
    main()
