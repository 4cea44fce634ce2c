#!/usr/bin/env python3
"""Times `carom verify` on traces of a million rows. Prints docs/verify.md's table, and fails past a target."""

import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import PROGRAM, ROOT, measure, print_header, print_row

ROWS = 1_000_000
MOST_SECONDS = 20
MOST_MEGABYTES = 200


@dataclass(frozen=True)
class Case:
    name: str
    recipe: str  # the arguments of `carom new`
    balls: int
    every: str
    options: tuple[str, ...] = ()  # for `carom verify`
    more: str = ""  # keys to add to the world


CASES = (
    Case("1 disc in a box, which never parts", "gas --balls 1", 1, "1/60"),
    Case("16 discs", "gas --balls 16", 16, "1/4"),
    Case("16 discs, sampled sparsely", "gas --balls 16", 16, "4"),
    Case("16 discs, as a stepper's", "gas --balls 16", 16, "1/60", ("--step", "1/60", "--float32")),
    Case("4,096 discs", "gas --balls 4096", 4096, "1/4"),
    Case("4,096 spheres", "gas --balls 4096 --dimension 3", 4096, "1/4"),
    Case("16 discs with friction", "gas --balls 16", 16, "1/4", more="tangential_restitution: 1\n"),
    Case("4,000 spheres in a periodic box", "periodic --balls 4000 --dimension 3", 4000, "1/4"),
    Case("a particle among 100 pegs", "lorentz --pegs 100", 1, "1/4"),
    Case("a particle among 10,000 pegs", "lorentz --pegs 10000", 1, "1/4"),
)


def write_trace(case: Case, world: Path, trace: Path) -> None:
    world.write_bytes(subprocess.check_output([PROGRAM, "new", *case.recipe.split()]) + case.more.encode())
    until = f"{ROWS // case.balls}*({case.every})"
    command = [PROGRAM, "run", world, "--bits", "53", "--until", until, "--every", case.every, "--trace", trace]
    subprocess.run(command, check=True, capture_output=True)


def main() -> None:
    subprocess.run([ROOT / "dev", "build"], check=True)
    print_header("Trace", "Rows", "Verdict", "Weak checks", "CPU s", "MiB")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        world, trace = Path(folder, "world.yaml"), Path(folder, "trace.csv")
        for case in CASES:
            write_trace(case, world, trace)
            ours = measure("verify", world, trace, *case.options)
            result = ours.result
            missed |= ours.seconds > MOST_SECONDS or ours.megabytes > MOST_MEGABYTES
            weak = f"{result['partly_judged']:,} of {result['intervals']:,}"
            print_row(
                case.name,
                f"{result['rows']:,}",
                result["verdict"],
                weak,
                f"{ours.seconds:.1f}",
                f"{ours.megabytes:.0f}",
            )
    if missed:
        sys.exit(f"a trace took more than {MOST_SECONDS} s or {MOST_MEGABYTES} MiB")


if __name__ == "__main__":
    main()
