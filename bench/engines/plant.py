#!/usr/bin/env python3
"""Plants each kind of fault in a real engine's trace, which `carom verify` must then find.

Usage: plant.py CAROM ADAPTER
"""

import copy
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

RATE = 60
WORLD = """
restitution: 0.9
balls:
  - {id: a, position: [0, 3], velocity: [2.3, 0.1], radius: 0.5}
  - {id: b, position: [4, 3.3], velocity: [-1, 0], radius: 0.5, mass: 2}
walls:
  - {id: left, through: [[-2, 0], [-2, 1]]}
"""

Frame = list[list[float]]  # for each ball: x, y, vx, vy


def fly(frame: Frame, steps: int) -> Frame:
    return [[x + vx * steps / RATE, y + vy * steps / RATE, vx, vy] for x, y, vx, vy in frame]


def with_velocities(frame: Frame, source: Frame) -> Frame:
    return [ball[:2] + other[2:] for ball, other in zip(frame, source, strict=True)]


def shifted(frame: Frame, column: int, amount: float) -> Frame:
    frame = copy.deepcopy(frame)
    frame[0][column] += amount
    return frame


def faults(frames: list[Frame]) -> dict[str, tuple[int, Callable[[int], Frame]]]:
    """For each kind: the first frame to replace, and the frame that many steps on from there."""
    hit = next(n for n, frame in enumerate(frames) if frame[0][2] != frames[0][0][2])
    before, after, calm = frames[hit - 1], frames[hit], frames[10]
    weak = [[u + 0.98 * (w - u) for u, w in zip(old, new, strict=True)] for old, new in zip(before, after, strict=True)]
    late = with_velocities(fly(before, 5), after)
    return {
        "missed-collision": (hit, lambda n: fly(before, n + 1)),
        "wrong-impulse": (hit, lambda n: fly(with_velocities(after, weak), n)),
        "wrong-time": (hit, lambda n: fly(before, n + 1) if n < 4 else fly(late, n - 4)),
        "false-collision": (10, lambda n: fly(shifted(calm, 2, -2 * calm[0][2]), n)),
        "drift": (10, lambda n: fly(shifted(calm, 1, 1e-3), n)),
        "overlap": (hit - 5, lambda n: fly(shifted(frames[hit - 5], 0, 0.5), n)),
        "invalid": (10, lambda _: shifted(calm, 0, float("nan"))),
    }


def verify(carom: str, world: Path, frames: list[Frame]) -> list[tuple[str, int]]:
    """The kind of each fault, and the frame that ends its interval."""
    rows = [
        ",".join([repr(n / RATE), name, *map(repr, ball)])
        for n, frame in enumerate(frames)
        for name, ball in zip("ab", frame, strict=True)
    ]
    command = [carom, "verify", world, "-", "--step", f"1/{RATE}", "--float32", "--json"]
    trace = "\n".join(["time,ball,x,y,vx,vy", *rows, ""])
    done = subprocess.run(command, input=trace, stdout=subprocess.PIPE, text=True, check=False)
    return [(fault["kind"], round(float(fault["to"]["decimal"]) * RATE)) for fault in json.loads(done.stdout)["faults"]]


def check(carom: str, adapter: str, world: Path) -> list[str]:
    exported = subprocess.check_output([carom, "export", world, "--float32"], text=True)
    trace = subprocess.check_output([adapter, "-", "--rate", str(RATE), "--until", "4"], input=exported, text=True)
    balls = [[float(field) for field in line.split(",")[2:]] for line in trace.splitlines()[1:]]
    frames = [balls[n : n + 2] for n in range(0, len(balls), 2)]
    failures = [f"the sound trace has {fault}" for fault in verify(carom, world, frames)]
    for kind, (first, frame_at) in faults(frames).items():
        found = verify(carom, world, frames[:first] + [frame_at(n) for n in range(8)])
        if not found or found[0][0] != kind or not 0 <= found[0][1] - first <= 1:
            failures.append(f"{kind} in frame {first} gave {found}")
    return failures


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        world = Path(folder, "world.yaml")
        world.write_text(WORLD)
        sys.exit("\n".join(check(sys.argv[1], sys.argv[2], world)) or None)


if __name__ == "__main__":
    main()
