#!/usr/bin/env python3
"""Checks that links within the docs lead somewhere, and that library.md names every call of the API."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def prose_of(page):
    return re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links():
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        for link in re.findall(r"\]\((?!\w+:)([^) ]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page))):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                yield f"{page.name}: {link} leads nowhere"


def unnamed_calls():
    """The page may shorten a call to its last words, as `_free`, on a line that names one with the same first ones."""
    named = set()
    for line in prose_of(ROOT / "docs" / "library.md").splitlines():
        whole = re.findall(r"`(carom_\w+)", line)
        stems = {name[: cut.start()] for name in whole for cut in re.finditer("_|$", name)}
        named |= {*whole, *(stem + ending for stem in stems for ending in re.findall(r"`(_\w+)`", line))}
    for header in sorted((ROOT / "include" / "carom").glob("*.h")):
        for call in re.findall(r"^CAROM_API[^;(]*?(carom_\w+)\(", header.read_text("utf-8"), re.MULTILINE):
            if call not in named and not call.endswith("_init"):
                yield f"library.md does not name {call}"


if __name__ == "__main__":
    sys.exit("\n".join([*broken_links(), *unnamed_calls()]) or 0)
