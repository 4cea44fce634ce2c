#!/usr/bin/env python3
"""Times `carom explore` and `carom sample`. Prints docs/studies.md's table, and fails past a target."""

import subprocess
import sys

from measure import ROOT, measure, print_header, print_row

BREAK = ("worlds/break.yaml", "--until", 44)
RACK_OF_10_OUTCOMES = 907_444

# The words of each command, what it counts, and the most seconds and MiB that it may take.
TARGETS = [
    (("explore", "worlds/break-10.yaml", "--count"), "count", 120, 4096),
    (("sample", *BREAK, "--runs", 10_000), "distinct", 10, None),
    (("sample", *BREAK, "--runs", 200, "--set", "gap=1e-12", "--jitter", "3e-13"), "distinct", None, None),
]


def main() -> None:
    subprocess.run([ROOT / "dev", "build"], check=True)
    print_header("Command", "Outcomes", "CPU s", "MiB", "Share of the target")
    missed = False
    for words, key, seconds, megabytes in TARGETS:
        ours = measure(*words)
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
    if missed:
        sys.exit("a target is missed")


if __name__ == "__main__":
    main()
