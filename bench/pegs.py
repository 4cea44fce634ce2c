#!/usr/bin/env python3
"""Times a collision among 10,000 pegs against one among 100, for docs/speed.md."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from measure import ROOT, measure, print_header, print_row

ROUNDS = 5
LIMIT = 2
ACROSS = (10, 100)
# Options, and collisions.
MODES = {"proved": (["--digits", 20], 5000), "doubles": (["--bits", 53], 200_000)}


def field(across: int) -> dict[str, Any]:
    """One ball among a square array of pegs in a box. Both sizes have the same spacing, and so lose bits alike."""
    side = 4 * across
    pegs = [[4 * i + 2, 4 * j + 2] for i in range(across) for j in range(across)]
    return {
        "balls": [{"position": [side // 2, side // 2], "velocity": ["524564/999983", "223191/999983"], "radius": 0.5}],
        "walls": [{"circle": {"center": center, "radius": 1}} for center in pegs]
        + [{"polygon": [[0, 0], [side, 0], [side, side], [0, side]]}],
    }


def compare(paths: dict[int, Path], mode: str) -> float:
    """The worlds run by turns, and each keeps its best times. Returns the ratio."""
    options, collisions = MODES[mode]
    best: dict[tuple[int, int], float] = {}
    bits = {}
    for _ in range(ROUNDS):
        for across, path in paths.items():
            for events in (0, collisions):
                run = measure("run", path, "--events", events, "--stats", "--threads", 1, *options)
                best[across, events] = min(run.seconds, best.get((across, events), run.seconds))
                bits[across] = run.result["stats"]["precision"]
    each = {across: (best[across, collisions] - best[across, 0]) / collisions for across in paths}
    for across in paths:
        ratio = each[across] / each[ACROSS[0]]
        cells = f"{across**2:,}", f"{collisions:,}", f"{bits[across]:,}", f"{best[across, 0]:.2f}"
        print_row(mode, *cells, f"{1e6 * each[across]:.1f}", f"{ratio:.2f}")
    return ratio


def main() -> None:
    subprocess.run([ROOT / "dev", "build"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        paths = {across: Path(folder, f"{across}.json") for across in ACROSS}
        for across, path in paths.items():
            path.write_text(json.dumps(field(across)))
        print_header("Run", "Pegs", "Collisions", "Bits", "Set-up, s", "µs a collision", "Ratio")
        if max(compare(paths, mode) for mode in MODES) > LIMIT:
            sys.exit(f"A collision among many pegs costs more than {LIMIT} times one among few.")


if __name__ == "__main__":
    main()
