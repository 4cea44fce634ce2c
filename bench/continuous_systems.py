"""The systems that both programs are timed on, as Lagrangians in Carom's notation."""

from dataclasses import dataclass
from typing import Any


@dataclass
class System:
    lagrangian: str
    start: dict[str, tuple[str, str]]  # each coordinate's value and rate
    until: int
    constraints: tuple[str, ...] = ()

    def world(self) -> dict[str, Any]:
        values = {name: value for name, (value, _) in self.start.items()}
        rates = {f"{name}'": rate for name, (_, rate) in self.start.items()}
        return {
            "coordinates": list(self.start),
            "lagrangian": self.lagrangian,
            "constraints": self.constraints,
            "start": values | rates,
        }


def top() -> System:
    """That of worlds/top.yaml."""
    rotation = (
        "2*(q1*q2' - q2*q1' - q3*q4' + q4*q3')^2 + 2*(q1*q3' + q2*q4' - q3*q1' - q4*q2')^2"
        " + (q1*q4' - q2*q3' + q3*q2' - q4*q1')^2 + (q1*q1' + q2*q2' + q3*q3' + q4*q4')^2/4"
    )
    start = {"x": ("0", "0"), "y": ("-sin(1/10)", "0"), "z": ("cos(1/10)", "0")}
    start |= {"q1": ("cos(1/20)", "0"), "q2": ("sin(1/20)", "0"), "q3": ("0", "-sin(1/20)"), "q4": ("0", "cos(1/20)")}
    axis = "x - 2*(q2*q4 + q1*q3)", "y - 2*(q3*q4 - q1*q2)", "z - 1 + 2*(q2^2 + q3^2)"
    lagrangian = f"(x'^2 + y'^2 + z'^2)/2 + {rotation} - 9.80665*z"
    return System(lagrangian, start, 3000, (*axis, "q1^2 + q2^2 + q3^2 + q4^2 - 1"))


def chain(links: int) -> System:
    """Unit masses on unit rods, let go from a straight line."""
    joints = range(1, links + 1)
    start = {f"{axis}{i}": (f"{slope * i}/5", "0") for i in joints for axis, slope in (("x", 3), ("y", -4))}
    rods = [f"(x{i} - x{i - 1})^2 + (y{i} - y{i - 1})^2 - 1" for i in joints[1:]]
    lagrangian = " + ".join(f"(x{i}'^2 + y{i}'^2)/2 - 9.81*y{i}" for i in joints)
    return System(lagrangian, start, 500, ("x1^2 + y1^2 - 1", *rods))


SYSTEMS = {
    "double pendulum": System(
        "3/2*a'^2 + b'^2/4 + a'*b'*cos(a - b) + 15*cos(a) + 5*cos(b)", {"a": ("1", "0"), "b": ("0", "1/2")}, 20_000
    ),
    "two bodies": System("5/11*(r'^2 + r^2*th'^2) + 10/r", {"r": ("2", "0"), "th": ("0", "1/2")}, 100_000),
    "top": top(),
    "chain of 20 links": chain(20),
}
