#!/usr/bin/env python3
"""Prints the table of docs/engines.md: six scenes in Chipmunk2D and Box2D, judged by `carom verify`."""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import PROGRAM, ROOT, print_header, print_row

ADAPTERS = PROGRAM.parent / "bench" / "engines"


@dataclass(frozen=True)
class Scene:
    name: str
    until: str
    recipe: str = ""  # the arguments of `carom new`; without them, a file in engines/scenes

    def world(self) -> bytes:
        if self.recipe:
            return subprocess.check_output([PROGRAM, "new", *self.recipe.split()])
        return (ROOT / "bench" / "engines" / "scenes" / f"{self.name}.yaml").read_bytes()


SCENES = (
    Scene("cradle", "2", "cradle --balls 6 --speed 3.3"),
    Scene("break", "4", "rack --speed 20"),
    Scene("tennis-ball", "1"),
    Scene("bullet", "0.5"),
    Scene("corner", "4"),
    Scene("gas", "20", "gas --balls 16 --speed 5"),
)


@dataclass(frozen=True)
class Engine:
    title: str
    adapter: str | None  # None for Carom's own floats
    precision: tuple[str, ...] = ()  # for both `carom export` and `carom verify`
    options: tuple[str, ...] = ()  # for the adapter
    rates: tuple[int, ...] = (60, 240, 1000)  # of the steps, and of the samples


ENGINES = (
    Engine("Chipmunk2D", "chipmunk"),
    Engine("Box2D", "box2d", ("--float32",)),
    Engine("Box2D, 100 iterations", "box2d", ("--float32",), ("--iterations", "100"), (60,)),
    Engine("`carom run --bits 53`", None, rates=(60,)),
)


def run(*command: object, given: bytes | None = None, allowed: tuple[int, ...] = (0,)) -> bytes:
    words = [str(word) for word in command]
    done = subprocess.run(words, input=given, capture_output=True, check=False)
    if done.returncode not in allowed:
        sys.exit(f"{' '.join(words)} exited with {done.returncode}\n{(done.stderr or done.stdout).decode()}")
    return done.stdout


def build() -> None:
    run(ROOT / "dev", "build")
    if not run("ninja", "-C", PROGRAM.parent, "-t", "targets", "all").count(b"bench/engines/box2d:"):
        run(ROOT / "dev", "install", "g++", "libchipmunk-dev", "libbox2d-dev")
    run("meson", "configure", PROGRAM.parent, "-Dengines=enabled")
    run("ninja", "-C", PROGRAM.parent, *(f"bench/engines/{engine.adapter}" for engine in ENGINES if engine.adapter))


def judge(engine: Engine, rate: int, scene: Scene, folder: Path) -> str:
    world = folder / f"{scene.name}.yaml"
    trace = folder / f"{scene.name}-{engine.adapter or 'carom'}{''.join(engine.options)}-{rate}.csv"
    world.write_bytes(scene.world())
    if engine.adapter:
        exported = run(PROGRAM, "export", world, *engine.precision)
        options = ("--rate", rate, "--until", scene.until, *engine.options)
        trace.write_bytes(run(ADAPTERS / engine.adapter, "-", *options, given=exported))
        allowances = ("--step", f"1/{rate}", *engine.precision)
    else:
        run(PROGRAM, "run", world, "--bits", 53, "--until", scene.until, "--every", f"1/{rate}", "--trace", trace)
        allowances = ()
    result = json.loads(run(PROGRAM, "verify", world, trace, "--json", *allowances, allowed=(0, 1)))
    verdict = f"**{result['faults'][0]['kind']}**" if result["faults"] else result["verdict"]
    return f"{verdict}, {float(result['horizon']['decimal']):.3g}" if result["horizon"] else verdict


def print_table(folder: Path) -> None:
    print_header("Engine", "Step", *(f"{scene.name.replace('-', ' ')}, to {scene.until}" for scene in SCENES))
    for engine in ENGINES:
        for rate in engine.rates:
            cells = (judge(engine, rate, scene, folder) for scene in SCENES)
            print_row(engine.title, f"1/{rate}" if engine.adapter else "none", *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the worlds and the traces there")
    folder = parser.parse_args().keep
    build()
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        print_table(folder or Path(temporary))


if __name__ == "__main__":
    main()
