#!/usr/bin/env python3
"""Runs a page's `console` blocks in a scratch folder, and compares their output. Usage: transcript.py PROGRAM PAGE

A `yaml` block whose first line is a comment such as `# shot.yaml` is saved under that name.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def pattern_of(shown):
    """A line of three dots stands for any lines, and three that end a line for the rest of it."""
    parts = []
    for line in shown.splitlines():
        rest = "[^\n]*" if line.endswith("...") else ""
        parts.append("(?:[^\n]*\n)*" if line == "..." else re.escape(line.removesuffix("...")) + rest + "\n")
    return "".join(parts)


def check(command, shown, folder, program):
    done = subprocess.run(
        ["sh", "-c", command],
        cwd=folder,
        env=os.environ | {"PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    if done.returncode or not re.fullmatch(pattern_of(shown), done.stdout):
        sys.exit(f"$ {command}\nexited with {done.returncode}, and printed:\n{done.stdout}\nThe page has:\n{shown}")


def main():
    program, page = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    count = 0
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "examples").symlink_to(ROOT / "examples")
        for kind, block in re.findall(r"^```(\w+)\n(.*?)^```$", page.read_text("utf-8"), re.MULTILINE | re.DOTALL):
            if kind == "yaml" and (named := re.match(r"# (\S+\.yaml)\n", block)):
                Path(folder, named[1]).write_text(block, "utf-8")
            for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:] if kind == "console" else []:
                check(*step.split("\n", 1), folder, program)
                count += 1
    if count == 0:
        sys.exit(f"{page} has no commands")
    print(f"{count} commands print what {page.name} shows")


if __name__ == "__main__":
    main()
