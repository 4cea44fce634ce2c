"""Checks the JSON Schema of worlds against the example worlds, the recipes and the program's readers.

Usage: schema.py PROGRAM SCHEMA
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import jsonschema
import yaml

PROGRAM = sys.argv[1]
SCHEMA = json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))
MAPS = {name: part for name, part in SCHEMA["definitions"].items() if "properties" in part}
WORLDS = Path(__file__).parents[2] / "worlds"

BALL = "balls: [{position: [0, 0]}]"
SYSTEM = "coordinates: [x], lagrangian: x'^2, start: {x: 0, x': 0}"

# For each map of the schema, a world that has one with @ among its keys.
PLACES = {
    "world": BALL + ", @",
    "ball": "balls: [{position: [0, 0], @}]",
    "wall": BALL + ", walls: [{through: [[5, 0], [5, 1]], @}]",
    "circle": BALL + ", walls: [{circle: {center: [0, 0], radius: 5, @}}]",
    "arc": BALL + ", walls: [{arc: {center: [0, 0], radius: 5, from: 0, to: 1, @}}]",
    "pocket": BALL + ", pockets: [{center: [9, 0], radius: 1, @}]",
    "contact": BALL + ", contacts: [{between: [balls, walls], restitution: 1, @}]",
    "system": SYSTEM + ", @",
    "draw": SYSTEM + ", draw: {bobs: {b: [x, 0, 0]}, @}",
    "bob": SYSTEM + ", draw: {bobs: {b: {at: [x, 0], @}}}",
    "curve": SYSTEM + ", draw: {curves: [{at: [t, 0], from: 0, to: 1, @}]}",
}

REFUSED = [
    "balls: []",
    "balls: [{velocity: [1, 0]}]",
    "balls: [{position: [0, 0, 0, 0]}]",
    BALL + ", law: fair",
    BALL + ", walls: [{id: shapeless}]",
    SYSTEM + ", masses: [1], cartesian: {y: x}",
    SYSTEM + ", " + BALL,
]


def carom(*arguments: str, world: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run([PROGRAM, *arguments], input=world, capture_output=True, encoding="utf-8", check=False)


def start(pairs: str) -> subprocess.CompletedProcess[str]:
    return carom("run", "-", "--until", "0", world="{" + pairs + "}")


def is_valid(pairs: str) -> bool:
    return bool(jsonschema.Draft7Validator(SCHEMA).is_valid(yaml.safe_load("{" + pairs + "}")))


def check_worlds() -> int:
    texts = {path.name: path.read_text(encoding="utf-8") for path in WORLDS.rglob("*.yaml")}
    kinds = re.findall(r"^  (\S+)", carom("new", "--help").stdout, re.MULTILINE)
    trace = carom("run", "cradle", "--every", "1", "--trace", "-").stdout
    texts |= {kind: carom("new", kind, *["-"] * (kind == "from-trace"), world=trace).stdout for kind in kinds}
    validator = jsonschema.Draft7Validator(SCHEMA)
    for name, text in texts.items():
        error = jsonschema.exceptions.best_match(validator.iter_errors(yaml.load(text, yaml.CSafeLoader)))
        assert not error, f"{name}: {error}"
    return len(texts)


def check_keys(name: str, keys: dict[str, Any]) -> None:
    """A reader lists its keys when it meets one that is like none of them."""
    stranger = PLACES[name].replace("@", "zzzzzzzzzzzz: 1")
    message = start(stranger).stderr
    known = set(message.partition("the keys are ")[2].strip().split(", "))
    assert known == set(keys), f"the schema's {name} and its reader differ in {known ^ set(keys)}: {message}"
    assert not is_valid(stranger), stranger
    for key, value in keys.items():
        target = SCHEMA["definitions"].get(value.get("$ref", "").rpartition("/")[2], {})
        assert "description" in value or "description" in target, f"'{key}' of {name} has no description"
        for word in value.get("enum", []):
            pairs = PLACES[name].replace("@", f"{key}: {word}")
            assert start(pairs).returncode == 0 and is_valid(pairs), pairs


def main() -> None:
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    count = check_worlds()
    for name, part in MAPS.items():
        check_keys(name, part["properties"])
    for pairs in REFUSED:
        assert start(pairs).returncode == 2 and not is_valid(pairs), pairs
    print(f"{count} worlds fit the schema, and its {len(MAPS)} kinds of map have the readers' keys.")


if __name__ == "__main__":
    main()
