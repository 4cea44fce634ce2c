#!/usr/bin/env python3
"""Times `carom plot` beside `carom run` on long runs. Prints docs/plots.md's table."""

import subprocess
import tempfile
from pathlib import Path

from measure import ROOT, measure, print_header, print_row

GAS = ("worlds/gas.yaml", "--bits", 53, "--events", 100_000)

# The words that say which run it is, and those that are the plot's alone.
CASES = [
    (("worlds/pi.yaml", "--set", "n=5"), ()),
    (GAS, ()),
    (GAS, ("--show", "paths")),
    (("worlds/double-pendulum.yaml", "--until", 3000), ()),
]


def main() -> None:
    subprocess.run([ROOT / "dev", "build"], check=True)
    print_header("Plot", "CPU s", "`carom run`, CPU s", "MiB", "SVG, kB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "plot.svg")
        for run, views in CASES:
            plotted = measure("plot", *run, *views, "-o", path, has_json=False)
            print_row(
                f"`{' '.join(map(str, run + views))}`",
                f"{plotted.seconds:.2f}",
                f"{measure('run', *run).seconds:.2f}",
                f"{plotted.megabytes:.0f}",
                f"{path.stat().st_size / 1000:.0f}",
            )


if __name__ == "__main__":
    main()
