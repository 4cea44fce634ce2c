#!/usr/bin/env python3
"""Times runs in plain floats, and finds their horizons, for docs/floats.md."""

import json
import sys
import tempfile
from decimal import Decimal
from pathlib import Path

from balls import gas
from measure import measure, print_header, print_row

COLLISIONS = 1_000_000
LIMIT = 2
# Both fill a quarter of their cubes.
SPHERES = {512: 20, 4096: 40}
BITS = (24, 53, 113, 256, 1024)
PARTED = Decimal("1e-6")


def cost(path: Path) -> float:
    """Microseconds a collision, with the reading and the printing left out."""
    run = ("run", path, "--bits", 53, "--events")
    return 1e6 * (measure(*run, COLLISIONS).seconds - measure(*run, 0).seconds) / COLLISIONS


def agrees(path: Path, bits: int, time: int) -> bool:
    ends = (measure("run", path, "--until", time, *options).result["balls"] for options in ((), ("--bits", bits)))
    return all(
        abs(Decimal(a["decimal"]) - Decimal(b["decimal"])) < PARTED
        for proved, plain in zip(*ends, strict=True)
        for a, b in zip(proved["position"], plain["position"], strict=True)
    )


def horizon(path: Path, bits: int) -> int:
    """A whole time at which the run agrees with the proved one, and one after which it does not."""
    low, high = 0, 16 * bits
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if agrees(path, bits, middle) else (low, middle)
    return low


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "world.json"
        costs = []
        print_header("Spheres", "µs a collision", "Ratio")
        for count, side in SPHERES.items():
            path.write_text(json.dumps(gas(count, side, dimension=3)))
            costs.append(cost(path))
            print_row(f"{count:,}", f"{costs[-1]:.1f}", f"{costs[-1] / costs[0]:.2f}")
        path.write_text(json.dumps(gas(3, 8)))
        print_header("Bits", "Horizon", "Collisions by then")
        for bits in BITS:
            time = horizon(path, bits)
            print_row(f"{bits:,}", f"{time:,}", f"{measure('run', path, '--until', time).result['collisions']:,}")
    if costs[-1] > LIMIT * costs[0]:
        sys.exit(f"a collision in the large gas costs more than {LIMIT} times one in the small")


if __name__ == "__main__":
    main()
