#!/usr/bin/env python3
"""Times a collision in 3D, under gravity and with restitution against a plain one, for docs/speed.md."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from balls import gas
from measure import PROGRAM, ROOT, measure, print_header, print_row

ROUNDS = 9
LIMIT = 2
BALLS = 64
COLLISIONS = 5000
# All but the first set the precision, since they are far more than these collisions lose.
DIGITS = (20, 1000, 3000)
# Gravity and the losses are slight, so that the gases stay evenly spread and differ only in their arithmetic.
GASES = {
    "plain": gas(BALLS, 32),
    "3D": gas(BALLS, 10, dimension=3),
    "gravity": gas(BALLS, 32) | {"gravity": [0, "-1/1000"]},
    "restitution": gas(BALLS, 32) | {"restitution": "0.99"},
}


@dataclass
class Cost:
    seconds: float
    stats: dict[str, Any]


def share_of_pairs(path: Path) -> float:
    """Bounces off walls are cheaper, so the gases should have much the same mix."""
    command = [PROGRAM, "run", path, "--events", str(COLLISIONS), "--log", "-"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return sum(json.loads(line)["between"][1].startswith("ball") for line in log) / len(log)


def costs_at(paths: dict[str, Path], digits: int) -> dict[str, Cost]:
    """The gases run by turns, and each keeps its best time."""
    best: dict[str, Cost] = {}
    for _ in range(ROUNDS):
        for name, path in paths.items():
            run = measure("run", path, "--events", COLLISIONS, "--digits", digits, "--stats", "--threads", 1)
            if name not in best or run.seconds < best[name].seconds:
                best[name] = Cost(run.seconds, run.result["stats"])
    return best


def compare(paths: dict[str, Path]) -> float:
    """Returns the worst ratio."""
    shares = {name: share_of_pairs(path) for name, path in paths.items()}
    print_header("Digits", "Gas", "Between balls", "Bits", "Replayed", "µs a collision", "Ratio")
    worst = 0.0
    for digits in DIGITS:
        costs = costs_at(paths, digits)
        for name, cost in costs.items():
            ratio = cost.seconds / costs["plain"].seconds
            worst = max(worst, ratio)
            print_row(
                f"{digits:,}",
                name,
                f"{shares[name]:.0%}",
                f"{cost.stats['precision']:,}",
                f"{cost.stats['replayed_collisions']:,}",
                f"{1e6 * cost.seconds / COLLISIONS:.0f}",
                f"{ratio:.2f}",
            )
    return worst


def main() -> None:
    subprocess.run([ROOT / "dev", "build"], check=True)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        paths = {name: Path(folder, f"{name}.json") for name in GASES}
        for name, path in paths.items():
            path.write_text(json.dumps(GASES[name]))
        if compare(paths) > LIMIT:
            sys.exit(f"A collision costs more than {LIMIT} times a plain one.")


if __name__ == "__main__":
    main()
