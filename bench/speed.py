#!/usr/bin/env python3
"""Prints the tables of docs/speed.md. Usage: bench/speed.py [balls] [continuous] [threads] [growth]

With no word, it reruns every comparison, and fails if one misses what it must reach. Those with heyoka are skipped
unless HEYOKA_PYTHON names a Python that has it: micromamba create -y -p DIR -c conda-forge heyoka.py numpy
"""

import subprocess
import sys

import balls
import continuous
import study
from measure import ROOT, Row, one_core, print_header, print_row


def continuous_rows() -> list[Row]:
    with one_core():
        return continuous.rows()


COMPARISONS = {"balls": balls.rows, "continuous": continuous_rows, "threads": study.rows}


def reaches(row: Row, target: float) -> bool:
    return row.ratio is None or (row.ratio >= target if row.faster else row.ratio <= target)


def print_comparison(row: Row) -> None:
    bound = "≥" if row.faster else "≤"
    ratio = "skipped" if row.ratio is None else f"{row.ratio:.2f}" + ("" if reaches(row, row.must) else ", missed")
    print_row(row.work, row.against, ratio, f"{bound} {row.must:g}", f"{bound} {row.aim:g}", row.detail)


def main() -> None:
    words = sys.argv[1:] or list(COMPARISONS)
    if set(words) - {*COMPARISONS, "growth"}:
        sys.exit(__doc__)
    subprocess.run([ROOT / "dev", "build"], check=True)
    missed = False
    if words != ["growth"]:
        print_header("Work", "Against", "Ratio", "Must", "Aim", "Measured")
    for row in (row for word in words if word in COMPARISONS for row in COMPARISONS[word]()):
        print_comparison(row)
        missed |= not reaches(row, row.must)
    if "growth" in words:
        print("", *continuous.growth(), sep="\n", flush=True)
        balls.growth()
    if missed:
        sys.exit("a target is missed")


if __name__ == "__main__":
    main()
