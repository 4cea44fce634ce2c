#!/usr/bin/env python3
"""Times films of the break. Prints docs/pictures.md's table, and fails past a target. Linux only."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import PROGRAM, ROOT, print_header, print_row

FILM = ("worlds/break.yaml", "--size", "1280x720", "--duration", "10", "--fps", "30")
MOST_SECONDS, MOST_MEGABYTES = 10, 300


def note_peaks(peaks: dict[int, int], process: int) -> None:
    """The most bytes that a process, and each child of it, has held so far."""
    with contextlib.suppress(OSError):
        for line in Path(f"/proc/{process}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                peaks[process] = int(line.split()[1]) * 1024
        for child in Path(f"/proc/{process}/task/{process}/children").read_text().split():
            note_peaks(peaks, int(child))


def film(path: Path) -> tuple[float, float, float]:
    """Seconds on the clock, CPU seconds and megabytes, of Carom and ffmpeg together."""
    peaks: dict[int, int] = {}
    before, began = os.times(), time.monotonic()
    with subprocess.Popen([PROGRAM, "render", *FILM, "-o", path], cwd=ROOT, stderr=subprocess.DEVNULL) as child:
        while child.poll() is None:
            note_peaks(peaks, child.pid)
            time.sleep(0.02)
    wall, after = time.monotonic() - began, os.times()
    if child.returncode or len(peaks) != 2:
        sys.exit(f"{path.name}: exit status {child.returncode}, with {len(peaks)} processes seen")
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return wall, cpu, sum(peaks.values()) / 1e6


def main() -> None:
    subprocess.run([ROOT / "dev", "build"], check=True)
    print_header("Film", "Wall s", "CPU s", "Memory, MB", "File, MB")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for ending in ("mp4", "webm", "gif"):
            path = Path(folder, f"break.{ending}")
            wall, cpu, megabytes = film(path)
            print_row(f".{ending}", f"{wall:.1f}", f"{cpu:.1f}", f"{megabytes:.0f}", f"{path.stat().st_size / 1e6:.1f}")
            missed |= wall > MOST_SECONDS or megabytes > MOST_MEGABYTES
    if missed:
        sys.exit("a target is missed")


if __name__ == "__main__":
    main()
