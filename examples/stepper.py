#!/usr/bin/env python3
"""A naive engine in floats, for `carom verify` to judge. Usage: stepper.py WORLD.json STEPS_A_SECOND SECONDS

It moves smooth, elastic discs by fixed steps, and bounces those that overlap afterwards. It has no walls.
"""

import csv
import itertools
import json
import math
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Ball:
    name: str
    position: complex
    velocity: complex
    radius: float
    mass: float


def bounce(a: Ball, b: Ball) -> None:
    apart = b.position - a.position
    if not 0 < abs(apart) <= a.radius + b.radius:
        return
    normal = apart / abs(apart)
    closing = ((a.velocity - b.velocity) / normal).real
    impulse = 2 * max(closing, 0) / (1 / a.mass + 1 / b.mass) * normal
    a.velocity -= impulse / a.mass
    b.velocity += impulse / b.mass


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    world = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    rate, seconds = float(sys.argv[2]), float(sys.argv[3])
    balls = [
        Ball(ball["id"], complex(*ball["position"]), complex(*ball["velocity"]), ball["radius"], ball["mass"])
        for ball in world["balls"]
    ]
    trace = csv.writer(sys.stdout, lineterminator="\n")
    trace.writerow(["time", "ball", "x", "y", "vx", "vy"])
    for step in range(math.ceil(rate * seconds) + 1):
        for ball in balls:
            x, v = ball.position, ball.velocity
            trace.writerow([step / rate, ball.name, x.real, x.imag, v.real, v.imag])
            ball.position += v / rate
        for a, b in itertools.combinations(balls, 2):
            bounce(a, b)


if __name__ == "__main__":
    main()
