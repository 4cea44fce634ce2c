#!/usr/bin/env python3
"""Times worlds of balls, and gases against the arithmetic floor. Prints docs/speed.md's tables."""

import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from measure import ROOT, Measured, measure, print_header, print_row

ROUNDS = 3
GASES = [(3, 8, 10_000), (16, 40, 10_000), (1024, 104, 100_000)]  # discs, side, collisions
WALLED_CRADLE = {
    "balls": [{"position": [1, 0], "velocity": [1, 0]}] + [{"position": [x, 0]} for x in range(6, 16, 2)],
    "walls": [{"through": [[x, 0], [x, 1]]} for x in (0, 20)],
}


def gas(count: int, side: int, dimension: int = 2) -> dict[str, Any]:
    draw = random.Random(1)
    across = next(n for n in itertools.count(1) if n**dimension >= count)
    axes = range(dimension)
    return {
        "balls": [
            {
                "position": [str(Fraction((2 * (i // across**k % across) + 1) * side, 2 * across)) for k in axes],
                "velocity": [str(Fraction(draw.randint(-(10**6), 10**6), 999983)) for _ in axes],
            }
            for i in range(count)
        ],
        "walls": [
            {"through": [[offset if k == axis else int(k == along) for k in axes] for along in axes]}
            for axis in axes
            for offset in (0, side)
        ],
    }


def floor(world: dict[str, Any], side: int, events: int, bits: int) -> tuple[float, int, Decimal]:
    """Seconds, bits lost, and the time of the last collision."""
    lines = [f"{len(world['balls'])} {side} {events} {bits}"]
    lines += [" ".join(ball["position"] + ball["velocity"]) for ball in world["balls"]]
    program = ROOT / "build" / "bench" / "floor"
    seconds, lost, time = subprocess.check_output([program], input="\n".join(lines), text=True).split()
    return float(seconds), int(lost), Decimal(time)


def fastest(runs: list[Measured]) -> Measured:
    return min(runs, key=lambda run: run.seconds)


def time_gases(path: Path) -> float:
    """Returns the floor's seconds on the first gas, as a yardstick."""
    print_header("Gas", "Collisions", "Carom, s", "Floor, s", "Ratio", "Bits", "Peak MB")
    floors = []
    for count, side, events in GASES:
        world = gas(count, side)
        path.write_text(json.dumps(world))
        bits = floor(world, side, events, 12 * events // count + 3000)[1] + 200
        rounds = [
            (floor(world, side, events, bits), measure("run", path, "--events", events, "--stats"))
            for _ in range(ROUNDS)
        ]
        seconds, _, time = min(theirs for theirs, _ in rounds)
        ours = fastest([run for _, run in rounds])
        if abs(Decimal(ours.result["time"]["decimal"]) / time - 1) > Decimal("1e-18"):
            sys.exit(f"{count} discs: the floor's last collision is at {time}, and Carom's is not")
        floors.append(seconds)
        print_row(
            f"{count:,} discs",
            f"{events:,}",
            f"{ours.seconds:.2f}",
            f"{seconds:.2f}",
            f"{ours.seconds / seconds:.2f}",
            f"{ours.result['stats']['precision']:,}",
            f"{ours.megabytes:.0f}",
        )
    return floors[0]


def time_worlds(path: Path, yardstick: float) -> None:
    path.write_text(json.dumps(WALLED_CRADLE))
    worlds = {
        "triangle": ["worlds/triangle.yaml", "--events", 10_000],
        "break of 15": ["worlds/break.yaml", "--events", 2000],
        "cradle between walls": [path, "--until", 1_600_001],
        "π, mass ratio 10¹²": ["worlds/pi.yaml", "--set", "n=6"],
    }
    print_header("World", "Collisions", "Carom, s", "Against the 3-disc floor", "Bits", "Peak MB")
    for name, arguments in worlds.items():
        ours = fastest([measure("run", *arguments, "--stats") for _ in range(ROUNDS)])
        print_row(
            name,
            f"{ours.result['collisions']:,}",
            f"{ours.seconds:.2f}",
            f"{ours.seconds / yardstick:.2f}",
            f"{ours.result['stats']['precision']:,}",
            f"{ours.megabytes:.0f}",
        )


def main() -> None:
    subprocess.run([ROOT / "dev", "build"], check=True)
    subprocess.run(["ninja", "-C", ROOT / "build", "bench/floor"], check=True, stdout=subprocess.DEVNULL)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.json")
        time_worlds(path, time_gases(path))


if __name__ == "__main__":
    main()
