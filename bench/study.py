#!/usr/bin/env python3
"""Times `carom explore` and `carom sample`, and what a second processor gains for them and for films.

Prints docs/studies.md's tables, and fails past a target. Linux only.
"""

import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from film import FILM
from measure import PROGRAM, ROOT, Row, measure, print_header, print_row

BREAK = ("worlds/break.yaml", "--until", 44)
RACK_OF_10_OUTCOMES = 907_444

# The words of each command, what it counts, and the most seconds and MiB that it may take.
TARGETS = [
    (("explore", "worlds/break-10.yaml", "--count"), "count", 120, 4096),
    (("sample", *BREAK, "--runs", 10_000), "distinct", 10, None),
    (("sample", *BREAK, "--runs", 200, "--set", "gap=1e-12", "--jitter", "3e-13"), "distinct", None, None),
]

MUST, AIM = 1.6, 1.9
TRIES = 3
RACK = ("explore", "worlds/break-10.yaml")

# What each comparison is called, its words, and the exit status that is due.
THREADED = [
    ("`sample`, 100,000 breaks", ("sample", *BREAK, "--runs", 100_000), 0),
    (
        "`sample --jitter`, 2,000 breaks",
        ("sample", *BREAK, "--runs", 2000, "--set", "gap=1e-12", "--jitter", "3e-13"),
        0,
    ),
    ("`sample`, 5,000 breaks of 10 to t = 80", ("sample", "worlds/break-10.yaml", "--until", 80, "--runs", 5000), 0),
    ("`explore --count`, the rack of 10", (*RACK, "--count"), 0),
    ("`explore --top 100`, the rack of 10", (*RACK, "--top", 100), 0),
    ("`explore`, the rack of 10 to t = 100, in 40 MiB", (*RACK, "--until", 100, "--memory", 40), 3),
]


def clock(words: tuple[object, ...], status: int, threads: int, product: Path | None) -> tuple[float, bytes]:
    """Seconds on the clock with as many processors as threads, which binds ffmpeg too; and what was made."""
    processors = sorted(os.sched_getaffinity(0))[:threads]
    command = [str(word) for word in (PROGRAM, *words, "--threads", threads, *(["-o", product] if product else []))]
    began = time.monotonic()
    done = subprocess.run(
        command, cwd=ROOT, capture_output=True, check=False, preexec_fn=lambda: os.sched_setaffinity(0, processors)
    )
    seconds = time.monotonic() - began
    if done.returncode != status:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}")
    return seconds, product.read_bytes() if product else done.stdout


def clock_apart(words: tuple[object, ...]) -> float:
    """Seconds on the clock for two runs on one thread each, side by side. They share only the machine."""
    command = [str(word) for word in (PROGRAM, *words, "--threads", 1)]
    began = time.monotonic()
    children = [subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for _ in "ab"]
    for child in children:
        child.wait()
    return time.monotonic() - began


def compare(work: str, words: tuple[object, ...], status: int, product: Path | None = None) -> Row:
    """The best of a few tries on each number of threads, taken in turn."""
    row = Row(f"{work}, on 2 threads", "1 thread", None, MUST, AIM, "needs two processors", faster=True)
    if len(os.sched_getaffinity(0)) < 2:
        return row
    best = {1: math.inf, 2: math.inf}
    apart = math.inf
    results = set()
    for _ in range(TRIES):
        for threads in 1, 2:
            seconds, result = clock(words, status, threads, product)
            best[threads] = min(best[threads], seconds)
            results.add(result)
        if not product:
            apart = min(apart, clock_apart(words))
    if len(results) > 1:
        sys.exit(f"{work}: the result is not always the same")
    ceiling = "" if product else f"; two separate runs gain {2 * best[1] / apart:.2f}"
    return row._replace(ratio=best[1] / best[2], detail=f"{best[2]:.2f} s against {best[1]:.2f} s{ceiling}")


def rows() -> list[Row]:
    found = [compare(*case) for case in THREADED]
    with tempfile.TemporaryDirectory() as folder:
        for ending in ("mp4", "webm", "gif"):
            found.append(compare(f"the break as a .{ending}", ("render", *FILM), 0, Path(folder, f"break.{ending}")))
    return found


def print_gains() -> bool:
    """Whether every one that could be measured is enough."""
    found = rows()
    print_header("Work", "Times as fast", "On the clock")
    for row in found:
        print_row(row.work, f"{row.ratio:.2f}" if row.ratio else "skipped", row.detail)
    return all(row.ratio is None or row.ratio >= row.must for row in found)


def main() -> None:
    subprocess.run([ROOT / "dev", "build"], check=True)
    print_header("Command", "Outcomes", "CPU s", "MiB", "Share of the target")
    missed = False
    for words, key, seconds, megabytes in TARGETS:
        ours = measure(*words, "--threads", 1)
        if "worlds/break-10.yaml" in words and ours.result[key] != RACK_OF_10_OUTCOMES:
            sys.exit(f"the rack of 10 has {RACK_OF_10_OUTCOMES} outcomes, not {ours.result[key]}")
        limits = [(ours.seconds, seconds, "s"), (ours.megabytes, megabytes, "MiB")]
        shares = [f"{used / most:.0%} of {most} {unit}" for used, most, unit in limits if most]
        missed |= any(most and used > most for used, most, _ in limits)
        print_row(
            f"`{' '.join(map(str, words))}`",
            f"{ours.result[key]:,}",
            f"{ours.seconds:.2f}",
            f"{ours.megabytes:.0f}",
            ", ".join(shares),
        )
    if not print_gains() or missed:
        sys.exit("a target is missed")


if __name__ == "__main__":
    main()
