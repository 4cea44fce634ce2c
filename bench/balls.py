"""The comparisons for worlds of balls, and how their cost grows. speed.py prints them."""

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

from measure import ROOT, Measured, Row, measure, one_core, print_header, print_row

ROUNDS = 3
GASES = [(3, 8, 10_000), (16, 40, 10_000), (1024, 104, 100_000)]  # discs, side, collisions
DISCS = ("gas", "--spacing", 3.25, "--balls")
SPHERES = ("periodic", "--dimension", 3, "--packing", 0.25, "--balls")
LARGE_EXACT_SIZE = 104
GROWTH = [  # discs, collisions, digits
    *((4, events, 20) for events in (1000, 10_000, 100_000)),
    *((16, events, 20) for events in (10_000, 100_000)),
    *((1024, events, 20) for events in (10_000, 100_000, 1_000_000)),
    *((count, 10 * count, 20) for count in (10_000, 100_000, 1_000_000)),
    *((1024, 100_000, digits) for digits in (200, 2000, 20_000)),
]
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


def new_world(path: Path, *words: object) -> Path:
    measure("new", *words, "-o", path, has_json=False)
    return path


def run(path: Path, events: int, *options: object, threads: int = 1) -> Measured:
    return measure("run", path, "--events", events, "--stats", "--threads", threads, *options, brief=True)


def cost(path: Path, events: int, *options: object, rounds: int = ROUNDS) -> tuple[float, Measured]:
    """Microseconds a collision, less the reading and printing that a run of none takes; and the run."""
    whole = fastest([run(path, events, *options) for _ in range(rounds)])
    idle = fastest([run(path, 0, *options) for _ in range(rounds)])
    return (whole.seconds - idle.seconds) / events * 1e6, whole


def floor_row(path: Path, count: int, side: int, events: int) -> tuple[Row, float]:
    """Also the floor's microseconds a collision."""
    world = gas(count, side)
    path.write_text(json.dumps(world))
    bits = floor(world, side, events, 12 * events // count + 3000)[1] + 200
    rounds = [(floor(world, side, events, bits), run(path, events)) for _ in range(ROUNDS)]
    seconds, _, time = min(theirs for theirs, _ in rounds)
    ours = fastest([ours for _, ours in rounds])
    if abs(Decimal(ours.result["time"]["decimal"]) / time - 1) > Decimal("1e-18"):
        sys.exit(f"{count} discs: the floor's last collision is at {time}, and Carom's is not")
    detail = (
        f"{ours.seconds:.2f} s against {seconds:.2f} s; {ours.result['stats']['precision']:,} bits against {bits:,}"
    )
    work = f"{events:,} proved collisions of {count:,} discs"
    return Row(work, "the floor", ours.seconds / seconds, 1.5, 1, detail), seconds / events * 1e6


def size_rows(path: Path) -> list[Row]:
    """The two gases keep closed forms of the same size, which is the default for the larger."""
    small, big = new_world(path.with_stem("small"), *DISCS, 1000), new_world(path, *DISCS, 100_000)
    turns = [
        (cost(small, 10_000, "--exact-size", LARGE_EXACT_SIZE, rounds=5 * ROUNDS), cost(big, 1_000_000, rounds=1))
        for _ in range(ROUNDS)
    ]
    (few, _), (many, large) = (min(costs, key=lambda pair: pair[1].seconds) for costs in zip(*turns, strict=True))
    detail = f"{many:.1f} µs against {few:.1f} µs"
    each = large.megabytes * 2**20 / 100_000
    return [
        Row("a proved collision among 100,000 discs", "one among 1,000", many / few, 2, 1.3, detail),
        Row("the peak memory of that run", "2 kB a disc", each / 2000, 1, 1, f"{each:,.0f} bytes a disc"),
    ]


def doubles_row(path: Path, yardstick: float) -> Row:
    ours, _ = cost(new_world(path, *SPHERES, 4000), 2_000_000, "--bits", 53)
    work = "a `--bits 53` collision among 4,000 periodic spheres"
    detail = f"{ours:.2f} µs against {yardstick:.2f} µs"
    return Row(work, "the floor's, among 1,024 discs", ours / yardstick, 0.3, 0.15, detail)


def threads_row(path: Path) -> Row:
    count, side, events = GASES[-1]
    row = Row(f"{count:,} discs, on 2 threads", "1 thread", None, 1.3, 1.7, "needs two processors", faster=True)
    if len(os.sched_getaffinity(0)) < 2:
        return row
    path.write_text(json.dumps(gas(count, side)))
    runs = [[run(path, events, threads=threads) for threads in (1, 2)] for _ in range(2 * ROUNDS)]
    if any(ours.result != runs[0][0].result for pair in runs for ours in pair):
        sys.exit("the result of a gas is not always the same")
    alone, helped = (min(pair[i].elapsed for pair in runs) for i in (0, 1))
    return row._replace(ratio=alone / helped, detail=f"{helped:.2f} s against {alone:.2f} s")


def rows() -> list[Row]:
    subprocess.run(["ninja", "-C", ROOT / "build", "bench/floor"], check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.yaml")
        with one_core():
            floors = [floor_row(path, *case) for case in GASES]
            found = [*(row for row, _ in floors), doubles_row(path, floors[-1][1]), *size_rows(path)]
        return [*found, threads_row(path)]


def print_cost(name: str, path: Path, events: int, digits: int) -> None:
    rounds = ROUNDS if events <= 100_000 and digits <= 1000 and path.stat().st_size < 1e6 else 1
    proved, whole = cost(path, events, "--digits", digits, rounds=rounds)
    plain, _ = cost(path, max(events, 200_000), "--bits", 53, rounds=1)
    bits = whole.result["stats"]["precision"]
    cells = f"{whole.seconds:.2f}", f"{whole.megabytes:.0f}", f"{proved:.1f}", f"{plain:.1f}", f"{proved / plain:.1f}"
    print_row(name, f"{events:,}", f"{digits:,}", f"{bits:,}", *cells)


def growth() -> None:
    """Prints how the cost grows with collisions, balls and digits, and the cost of other worlds."""
    columns = "Collisions", "Digits", "Bits", "CPU s", "Peak MB", "µs a collision", "With `--bits 53`", "Ratio"
    with tempfile.TemporaryDirectory() as folder, one_core():
        path = Path(folder, "world.yaml")
        print_header("Discs", *columns)
        for count, events, digits in GROWTH:
            print_cost(f"{count:,}", new_world(path, *DISCS, count), events, digits)
        path.write_text(json.dumps(WALLED_CRADLE))
        worlds = {
            "triangle": ["worlds/triangle.yaml", "--events", 10_000],
            "break of 15": ["worlds/break.yaml", "--events", 2000],
            "Sinai billiard": ["worlds/sinai.yaml", "--events", 5000],
            "cradle between walls": [path, "--until", 1_600_001],
            "π, mass ratio 10¹²": ["worlds/pi.yaml", "--set", "n=6"],
        }
        print_header("World", "Collisions", "Bits", "CPU s", "Peak MB")
        for name, arguments in worlds.items():
            ours = fastest([measure("run", *arguments, "--stats") for _ in range(ROUNDS)])
            counts = ours.result["collisions"], ours.result["stats"]["precision"]
            print_row(name, *(f"{count:,}" for count in counts), f"{ours.seconds:.2f}", f"{ours.megabytes:.0f}")
