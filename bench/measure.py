"""Running build/carom under measurement."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build" / "carom"
END_BYTES = 1 << 16


@dataclass
class Measured:
    seconds: float  # of CPU time
    megabytes: float
    result: dict[str, Any]
    elapsed: float  # on the clock


class Row(NamedTuple):
    """One comparison, with the ratio that it must reach and the one that it aims for."""

    work: str
    against: str
    ratio: float | None  # None if it was skipped, and `detail` then says why
    must: float
    aim: float
    detail: str = ""
    faster: bool = False  # the ratio is a speed-up, so more is better


def without_balls(output: IO[bytes]) -> bytes:
    """A run's JSON with its balls left out, which reads only the two ends of the file."""
    size = output.seek(0, os.SEEK_END)
    output.seek(max(0, size - END_BYTES))
    tail = output.read()
    output.seek(0)
    head = output.read(END_BYTES)
    return head[: head.index(b'"balls": [')] + tail[tail.rindex(b'"energy": ') :]


def measure(*arguments: object, has_json: bool = True, brief: bool = False) -> Measured:
    """Time and peak memory of one command, which must succeed. `brief` leaves a run's balls out of its result.

    A child's peak memory is never below that of this script, so large results should be brief.
    """
    command = [str(word) for word in (PROGRAM, *arguments, *(["--json"] if has_json else []))]
    with tempfile.TemporaryFile() as output:
        began = time.monotonic()
        with subprocess.Popen(command, cwd=ROOT, stdout=output, stderr=subprocess.DEVNULL) as child:
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
        elapsed = time.monotonic() - began
        if child.returncode:
            sys.exit(f"{' '.join(command)} exited with {child.returncode}")
        output.seek(0)
        result = json.loads(without_balls(output) if brief else output.read()) if has_json else {}
    return Measured(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, result, elapsed)


@contextmanager
def one_core() -> Iterator[None]:
    """Binds this script and its children to one processor."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))
