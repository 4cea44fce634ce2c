#!/usr/bin/env python3
"""Checks an adapter on scenes whose answers theory gives, and with `carom verify`: check.py CAROM ADAPTER."""

import csv
import io
import math
import subprocess
import sys
import tempfile

FLOOR = "{id: floor, through: [[0, 0], [1, 0]]}"

# A world, and some of its state at t = 2. Each scene fails if the setting in its name is lost.
SCENES: dict[str, tuple[str, dict[str, dict[str, float]]]] = {
    "masses, and a bounce too slow for a threshold": (
        """balls: [{id: 'a, "b"', position: [0, 0], velocity: [0.1, 0], mass: 3}, {id: c, position: [2.1, 0]}]""",
        {'a, "b"': {"vx": 0.05, "x": 0.15}, "c": {"vx": 0.15, "x": 2.25}},
    ),
    "an oblique wall, without friction": (
        "{balls: [{id: a, position: [0, 0], velocity: [25, 0]}], walls: [{through: [[80/3, 0], [92/3, -3]]}]}",
        {"a": {"vx": 7, "vy": -24}},
    ),
    "a wall with balls on both sides": (
        f"""{{walls: [{FLOOR}], balls: [{{id: a, position: [0, 2], velocity: [0, -1]}},
                                        {{id: b, position: [9, -2], velocity: [0, 1]}}]}}""",
        {"a": {"vy": 1}, "b": {"vy": -1}},
    ),
    "gravity": (
        "{gravity: [3, -10], balls: [{id: a, position: [0, 0], velocity: [0, 5]}]}",
        {"a": {"x": 6, "y": -10, "vx": 6, "vy": -15}},
    ),
    "each pair's own restitution": (
        f"""{{combine: mean, walls: [{FLOOR}], contacts: [{{between: [c, d], restitution: 0.5}}], balls: [
              {{id: a, position: [0, 2], velocity: [0, -1], restitution: 0.2}},
              {{id: b, position: [9, 2], velocity: [0, -1]}},
              {{id: c, position: [0, 9], velocity: [1, 0]}}, {{id: d, position: [3, 9]}}]}}""",
        {"a": {"vy": 0.6}, "b": {"vy": 1}, "c": {"vx": 0.25}, "d": {"vx": 0.75}},
    ),
    "scale": (
        f"{{walls: [{FLOOR}], balls: [{{id: a, position: [0, 2e-4], velocity: [0, -1e-4], radius: 1e-4}}]}}",
        {"a": {"y": 2e-4, "vy": 1e-4}},
    ),
}


def final_state(carom: str, adapter: str, world: str) -> dict[str, dict[str, str]]:
    exported = subprocess.check_output([carom, "export", "-"], input=world, text=True)
    trace = subprocess.check_output([adapter, "-", "--until", "2", "--rate", "240"], input=exported, text=True)
    return {row["ball"]: row for row in csv.DictReader(io.StringIO(trace)) if float(row["time"]) == 2}


def verify_status(carom: str, adapter: str, restitution: str) -> int:
    """Runs a small elastic gas in the engine, and judges the trace as that of a gas with this restitution."""
    world = subprocess.check_output([carom, "new", "gas", "--balls", "4", "--speed", "5", "--restitution", "1"])
    exported = subprocess.check_output([carom, "export", "-"], input=world)
    with tempfile.NamedTemporaryFile() as trace:
        subprocess.run([adapter, "-", "--until", "2"], input=exported, stdout=trace, check=True)
        options = ["--step", "1/60", "--float32", "--until", "2", "--set", f"restitution={restitution}"]
        return subprocess.run([carom, "verify", "-", trace.name, *options], input=world, check=False).returncode


def main(carom: str, adapter: str) -> int:
    wrong = 0
    for name, (world, expected) in SCENES.items():
        state = final_state(carom, adapter, world)
        for ball, values in expected.items():
            for column, value in values.items():
                # A contact may come a step late, which moves a ball but changes no velocity.
                if not math.isclose(float(state[ball][column]), value, rel_tol=1e-4 if "v" in column else 2e-2):
                    print(f"{name}: {column} of {ball} is {state[ball][column]}, not {value}")
                    wrong += 1
    if (verify_status(carom, adapter, "1"), verify_status(carom, adapter, "1/2")) != (0, 1):
        print("carom verify must pass the gas, and fail it as one with another restitution")
        wrong += 1
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
