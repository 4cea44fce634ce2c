#!/usr/bin/env python3
"""Times continuous systems, beside heyoka where HEYOKA_PYTHON names a Python that has it.

Prints the tables of docs/continuous-method.md. Arguments choose among them: floats, proofs, sizes.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from continuous_systems import SYSTEMS
from measure import PROGRAM, ROOT, Measured, measure, print_header, print_row

ROUNDS = 3
PROOFS = [("two-body", 10, 30), ("double-pendulum", 10, 30), ("double-pendulum", 50, 30), ("top", 10, 30)]
PROOFS += [("pendulum", 10, 30), ("pendulum", 10, 100), ("hanging-cradle", 5, 30), ("pulse", 24, 30)]


def run_heyoka(name: str) -> dict[str, float] | None:
    """Its figures for one system, or None if it is not installed."""
    python = os.environ.get("HEYOKA_PYTHON", sys.executable)
    script = Path(__file__).with_name("continuous_heyoka.py")
    if subprocess.run([python, "-c", "import heyoka"], capture_output=True, check=False).returncode:
        return None
    figures: dict[str, float] = json.loads(subprocess.check_output([python, "-B", script, name]))
    return figures


def best_of(*arguments: object) -> Measured:
    return min((measure(*arguments) for _ in range(ROUNDS)), key=lambda run: run.seconds)


def drift_of(result: dict[str, Any]) -> float:
    return abs(float(result["energy_drift"]["decimal"]))


def floats(folder: Path) -> None:
    columns = "System", "To t", "Set-up s", "MB", "Run s", "Drift", "heyoka set-up s", "Run s", "Drift", "Ratio"
    print_header(*columns)
    absent = False
    for name, system in SYSTEMS.items():
        path = folder / "world.json"
        path.write_text(json.dumps(system.world()))
        setup = best_of("run", path, "--until", 0)
        # By turns, so that both meet the same load on the machine.
        rounds = [(measure("run", path, "--until", system.until), run_heyoka(name)) for _ in range(ROUNDS)]
        ours = min((run for run, _ in rounds), key=lambda run: run.seconds)
        peers = [peer for _, peer in rounds if peer]
        cells = [f"{setup.seconds:.3f}", f"{ours.megabytes:.0f}", f"{ours.seconds:.2f}", f"{drift_of(ours.result):.0e}"]
        if peers:
            peer = min(peers, key=lambda figures: figures["run"])
            cells += [f"{peer['setup']:.1f}", f"{peer['run']:.2f}", f"{peer['drift']:.0e}"]
            cells += [f"{ours.seconds / peer['run']:.2f}"]
        absent = absent or not peers
        print_row(name, system.until, *cells, *[""] * (8 - len(cells)))
    if absent:
        print("\nheyoka is not installed, so it was skipped. Set HEYOKA_PYTHON to a Python that has heyoka.py.")
    trace = folder / "top.csv"
    measure("run", "worlds/top.yaml", "--every", "30/1000", "--trace", trace)
    with trace.open() as file:
        residuals = [abs(float(row[key])) for row in csv.DictReader(file) for key in row if key.startswith("residual")]
    print(f"\nThe top's largest constraint residual over 1,000 samples to t = 30: {max(residuals):.1e}")


def proofs(_: Path) -> None:
    print_header("World", "To t", "Digits", "Proved s", "MB", "Floats of 20 more digits, s")
    for name, until, digits in PROOFS:
        command = "run", f"worlds/{name}.yaml", "--until", until
        proved = measure(*command, "--digits", digits)
        plain = measure(*command, "--bits", (digits + 20) * 10 // 3)
        print_row(name, until, digits, f"{proved.seconds:.2f}", f"{proved.megabytes:.0f}", f"{plain.seconds:.2f}")


def sizes(folder: Path) -> None:
    print_header("Masses in a row", "Set-up s", "Run to t = 1000, s", "MB")
    for count in 10, 100, 1000:
        path = folder / "chain.yaml"
        path.write_bytes(subprocess.check_output([PROGRAM, "new", "chain", "--masses", str(count)], cwd=ROOT))
        setup, run = best_of("run", path, "--until", 0), best_of("run", path, "--until", 1000)
        print_row(count, f"{setup.seconds:.3f}", f"{run.seconds:.3f}", f"{run.megabytes:.0f}")


def main() -> None:
    tables = {"floats": floats, "proofs": proofs, "sizes": sizes}
    if set(sys.argv[1:]) - set(tables):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or tables:
            tables[name](Path(folder))


if __name__ == "__main__":
    main()
