"""Checks what a parent project's build folder will compile of Carom, and with which flags.

Usage: subproject.py BUILD
"""

import json
import sys
from pathlib import Path

# Of the flags that start with a key, the last one counts.
DUE = {
    ("-std=",): "-std=gnu11",
    ("-ffp-contract=",): "-ffp-contract=off",
    ("-ffast-math", "-fno-fast-math"): "-fno-fast-math",
}


def main() -> None:
    build = Path(sys.argv[1])
    units = [
        unit for unit in json.loads((build / "compile_commands.json").read_text()) if "subprojects/" in unit["file"]
    ]
    assert units, "Carom is not built as a subproject"
    for unit in units:
        assert Path(unit["file"].partition("subprojects/")[2]).parts[1] == "src", f"{unit['file']} is built"
        for starts, due in DUE.items():
            assert [flag for flag in unit["command"].split() if flag.startswith(starts)][-1] == due, unit["command"]
    assert not json.loads((build / "meson-info/intro-tests.json").read_text()), "the parent has Carom's tests"


if __name__ == "__main__":
    main()
