#!/usr/bin/env python3
"""Times continuous systems, beside heyoka where HEYOKA_PYTHON names a Python that has it.

Arguments choose among the tables: targets, growth, proofs, sizes, residual.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import TypeVar

from continuous_systems import SYSTEMS
from measure import PROGRAM, Measured, Row, measure, print_header, print_row

ROUNDS = 3
PYTHON = os.environ.get("HEYOKA_PYTHON", sys.executable)
ABSENT = "heyoka is not installed. Set HEYOKA_PYTHON to a Python that has heyoka.py, from conda-forge."
PENDULUM = SYSTEMS["double pendulum"]
CHAOTIC = replace(PENDULUM, start=PENDULUM.start | {"a": ("5/2", "0")})
PROOFS = [("two-body", 10, 30), ("double-pendulum", 10, 30), ("double-pendulum", 50, 30), ("top", 10, 30)]
PROOFS += [("pendulum", 10, 30), ("pendulum", 10, 100), ("hanging-cradle", 5, 30), ("pulse", 24, 30)]
# The start, the end time and the precision.
GROWTH = [("regular", until, "--bits", 53) for until in (20_000, 200_000)]
GROWTH += [("regular", until, "--digits", 30) for until in (10, 50, 100, 500)]
GROWTH += [("chaotic", until, "--digits", 30) for until in (10, 100)]
GROWTH += [("regular", 10, "--digits", digits) for digits in (100, 300)]


@dataclass
class PeerRun:
    setup: float
    seconds: float
    drift: float
    first: str  # the first coordinate at the end


Run = TypeVar("Run", Measured, PeerRun)


def has_heyoka() -> bool:
    try:
        return not subprocess.run([PYTHON, "-c", "import heyoka"], capture_output=True, check=False).returncode
    except OSError:
        return False


@contextmanager
def heyoka(name: str, mode: str, bits: int, until: int) -> Iterator[Callable[[], PeerRun]]:
    """Gives a function that runs it once. Its set-up, which can take a minute, serves all the runs."""
    command = [PYTHON, "-B", str(Path(__file__).with_name("continuous_heyoka.py")), name, mode, str(bits), str(until)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:

        def run() -> PeerRun:
            assert child.stdin and child.stdout
            print(file=child.stdin, flush=True)
            return PeerRun(**json.loads(child.stdout.readline() or sys.exit(f"heyoka failed on the {name}")))

        yield run


@contextmanager
def saved(text: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.yaml")
        path.write_text(text)
        yield path


def fastest(runs: Iterable[Run]) -> Run:
    return min(runs, key=lambda run: run.seconds)


def best_of(*arguments: object) -> Measured:
    return fastest(measure(*arguments) for _ in range(ROUNDS))


def state_of(run: Measured) -> list[Decimal]:
    return [Decimal(number["decimal"]) for number in run.result["state"].values()]


def agree(proved: Decimal, other: Decimal, digits: int) -> bool:
    """Whether they differ by less than one unit in the last proved digit."""
    return abs(proved - other) < Decimal(1).scaleb(proved.adjusted() + 1 - digits)


def doubles_row(name: str, present: bool) -> Row:
    system = SYSTEMS[name]
    row = Row(f"{name} to t = {system.until:,}, in doubles", "heyoka's faster mode", None, 1, 0.5, ABSENT)
    if not present:
        return row
    with heyoka(name, "compact", 53, system.until) as run:
        peers = {"compact": run()}
    with saved(json.dumps(system.world())) as path, heyoka(name, "unrolled", 53, system.until) as run:
        # By turns, so that both meet the same load on the machine.
        turns = [(run(), measure("run", path, "--until", system.until)) for _ in range(ROUNDS)]
    peers["unrolled"], ours = fastest(turn[0] for turn in turns), fastest(turn[1] for turn in turns)
    peer, drift = fastest(peers.values()), abs(float(ours.result["energy_drift"]["decimal"]))
    if drift > max(10 * peer.drift, 1e-13):
        sys.exit(f"the energy of the {name} drifts by {drift:.0e}, and in heyoka by {peer.drift:.0e}")
    modes = ", ".join(f"{mode} {run.seconds:.2f} s after {run.setup:.1f} s of set-up" for mode, run in peers.items())
    detail = f"{ours.seconds:.2f} s; heyoka {modes}; energy drift {drift:.0e} against {peer.drift:.0e}"
    return row._replace(ratio=ours.seconds / peer.seconds, detail=detail)


def long_rows(path: Path, present: bool) -> list[Row]:
    """heyoka runs in compact mode, since at 256 bits its unrolled one takes too long to set up."""
    against = "heyoka at 256 bits, unproved"
    both = [
        Row("double pendulum to t = 10, at 256 bits", against, None, 0.5, 0.2, ABSENT),
        Row("double pendulum to t = 10, 70 proved digits", against, None, 2, 1, ABSENT),
    ]
    if not present:
        return both
    command = "run", path, "--until", 10
    with heyoka("double pendulum", "compact", 256, 10) as run:
        turns = [(run(), measure(*command, "--bits", 256), measure(*command, "--digits", 70)) for _ in range(ROUNDS)]
    peer, floats, proved = (fastest(runs) for runs in zip(*turns, strict=True))
    if not all(agree(state_of(proved)[0], other, 70) for other in (state_of(floats)[0], Decimal(peer.first))):
        sys.exit("the runs at 256 bits disagree with the 70 proved digits")
    return [
        row._replace(ratio=ours.seconds / peer.seconds, detail=f"{ours.seconds:.2f} s against {peer.seconds:.2f} s")
        for row, ours in zip(both, (floats, proved), strict=True)
    ]


def frame_row(path: Path) -> Row:
    """Against the fewest bits, in steps of 4, that give the same digits."""
    command = "run", path, "--until", 500
    proved = measure(*command, "--digits", 30)
    for bits in range(104, 160, 4):
        floats = measure(*command, "--bits", bits)
        if all(agree(*pair, 30) for pair in zip(state_of(proved), state_of(floats), strict=True)):
            detail = f"{proved.seconds:.1f} s against {floats.seconds:.2f} s at {bits} bits"
            work, against = "double pendulum to t = 500, 30 proved digits", "our `--bits` run with the same digits"
            return Row(work, against, proved.seconds / floats.seconds, 10, 3, detail)
    sys.exit("no run in floats agrees with the 30 proved digits at t = 500")


def rows() -> list[Row]:
    present = has_heyoka()
    with saved(json.dumps(PENDULUM.world())) as path:
        return [*(doubles_row(name, present) for name in SYSTEMS), *long_rows(path, present), frame_row(path)]


def growth() -> list[str]:
    """A Markdown table of how the cost of the double pendulum grows with the end time and with the digits."""
    lines = ["| Double pendulum | To t | Precision | Time, s | Peak MB |", "| --- | --- | --- | --- | --- |"]
    for start, until, option, amount in GROWTH:
        with saved(json.dumps({"regular": PENDULUM, "chaotic": CHAOTIC}[start].world())) as path:
            run = measure("run", path, "--until", until, option, amount)
        precision = "doubles" if option == "--bits" else f"{amount} proved digits"
        lines.append(f"| {start} | {until:,} | {precision} | {run.seconds:.2f} | {run.megabytes:.0f} |")
    return lines


def targets() -> None:
    print_header("Work", "Against", "Ratio", "Must", "Aim", "Detail")
    for row in rows():
        ratio = "skipped" if row.ratio is None else f"{row.ratio:.2f}"
        print_row(row.work, row.against, ratio, row.must, row.aim, row.detail)


def print_growth() -> None:
    print("", *growth(), sep="\n", flush=True)


def proofs() -> None:
    print_header("World", "To t", "Digits", "Proved s", "MB", "Floats of 20 more digits, s")
    for name, until, digits in PROOFS:
        command = "run", f"worlds/{name}.yaml", "--until", until
        proved = measure(*command, "--digits", digits)
        plain = measure(*command, "--bits", (digits + 20) * 10 // 3)
        print_row(name, until, digits, f"{proved.seconds:.2f}", f"{proved.megabytes:.0f}", f"{plain.seconds:.2f}")


def sizes() -> None:
    print_header("Masses in a row", "Set-up s", "Run to t = 1000, s", "MB")
    for count in 10, 100, 1000:
        with saved(subprocess.check_output([PROGRAM, "new", "chain", "--masses", str(count)], text=True)) as path:
            setup, run = best_of("run", path, "--until", 0), best_of("run", path, "--until", 1000)
        print_row(count, f"{setup.seconds:.3f}", f"{run.seconds:.3f}", f"{run.megabytes:.0f}")


def residual() -> None:
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder, "top.csv")
        measure("run", "worlds/top.yaml", "--every", "30/1000", "--trace", trace)
        samples = list(csv.DictReader(trace.read_text().splitlines()))
    largest = max(abs(float(row[key])) for row in samples for key in row if key.startswith("residual"))
    print(f"\nThe top's largest constraint residual over 1,000 samples to t = 30: {largest:.1e}")


def main() -> None:
    tables = {"targets": targets, "growth": print_growth, "proofs": proofs, "sizes": sizes, "residual": residual}
    if set(sys.argv[1:]) - set(tables):
        sys.exit(__doc__)
    for name in sys.argv[1:] or tables:
        tables[name]()


if __name__ == "__main__":
    main()
