#!/usr/bin/env python3
"""Times `carom cases` on the worlds with unknowns. Prints docs/cases.md's table, and fails past a target."""

import subprocess
import sys

from measure import ROOT, measure, print_header, print_row

USUAL_SECONDS = 2
SECONDS = {"pi-mass.yaml": 10}
MEGABYTES = 200


def main() -> None:
    subprocess.run([ROOT / "dev", "build"], check=True)
    print_header("World", "Unknowns", "Cases", "CPU s", "Peak MB", "Share of the target")
    missed = False
    for path in sorted((ROOT / "worlds" / "unknowns").glob("*.yaml")):
        ours = min((measure("cases", path) for _ in range(3)), key=lambda run: run.seconds)
        seconds = SECONDS.get(path.name, USUAL_SECONDS)
        missed |= ours.seconds > seconds or ours.megabytes > MEGABYTES
        print_row(
            f"`{path.name}`",
            len(ours.result["unknowns"]),
            len(ours.result["cases"]),
            f"{ours.seconds:.2f}",
            f"{ours.megabytes:.0f}",
            f"{ours.seconds / seconds:.0%} of {seconds} s",
        )
    if missed:
        sys.exit("a target is missed")


if __name__ == "__main__":
    main()
