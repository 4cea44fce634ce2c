"""Running build/carom under measurement."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build" / "carom"


@dataclass
class Measured:
    seconds: float
    megabytes: float
    result: dict[str, Any]


class Row(NamedTuple):
    """One comparison, with the ratio that it must reach and the one that it aims for."""

    work: str
    against: str
    ratio: float | None  # None if it was skipped, and `detail` then says why
    must: float
    aim: float
    detail: str = ""
    faster: bool = False  # the ratio is a speed-up, so more is better


def measure(*arguments: object, has_json: bool = True) -> Measured:
    """CPU time and peak memory of one command, which must succeed."""
    command = [str(word) for word in (PROGRAM, *arguments, *(["--json"] if has_json else []))]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"{' '.join(command)} exited with {child.returncode}")
    return Measured(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, json.loads(output) if has_json else {})


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))
