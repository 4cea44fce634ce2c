"""Runs one of continuous_systems.py in heyoka's compact mode, and prints its figures as JSON.

heyoka has no constraints, so their multipliers are eliminated symbolically.
"""

import json
import math
import re
import sys
import time
from typing import Any

import heyoka
from continuous_systems import SYSTEMS, System

Row = dict[int, Any]  # the entries that are not zero, by column
ZERO = heyoka.expression(0.0)


def evaluate(formula: str, names: dict[str, Any]) -> Any:
    """The formulas are this folder's own, so Python may read them."""
    return eval(re.sub(r"(\w+)'", r"rate_\1", formula).replace("^", "**"), {"__builtins__": {}}, names)


def gradient(function: Any, variables: list[Any]) -> Row:
    entries = heyoka.diff_tensors([function], diff_args=variables, diff_order=1).gradient
    return {column: entry for column, entry in enumerate(entries) if entry != ZERO}


def dot(a: Row, b: Row) -> Any:
    return heyoka.sum([a[i] * b[i] for i in a if i in b] or [ZERO])


def solve(matrix: list[Row], right: Row) -> Row:
    """Gaussian elimination of a definite matrix. heyoka shares the parts that calls repeat."""
    rows, right = [dict(row) for row in matrix], dict(right)
    for pivot, top in enumerate(rows):
        for below in (i for i in sorted(top) if i > pivot):
            factor = top[below] / top[pivot]
            for column in (j for j in top if j >= below):
                rows[below][column] = rows[below].get(column, ZERO) - factor * top[column]
            if pivot in right:
                right[below] = right.get(below, ZERO) - factor * right[pivot]
    solution: Row = {}
    for pivot in reversed(range(len(rows))):
        rest = right.get(pivot, ZERO) - dot(rows[pivot], solution)
        if rest != ZERO:
            solution[pivot] = rest / rows[pivot][pivot]
    return solution


def constrain(free: Row, mass: list[Row], constraints: list[Any], q: list[Any], v: list[Any]) -> Row:
    rates = dict(enumerate(v))
    normals = [gradient(constraint, q) for constraint in constraints]
    responses = [solve(mass, normal) for normal in normals]
    coupling = [{j: dot(n, r) for j, r in enumerate(responses) if n.keys() & r.keys()} for n in normals]
    pulls = {j: -(dot(n, free) + dot(gradient(dot(n, rates), q), rates)) for j, n in enumerate(normals)}
    multipliers = solve(coupling, pulls)
    return {i: free[i] + dot({j: r[i] for j, r in enumerate(responses) if i in r}, multipliers) for i in free}


def main(system: System) -> None:
    heyoka.set_nthreads(1)
    if hasattr(heyoka.llvm_state, "set_diskcache_enabled"):
        heyoka.llvm_state.set_diskcache_enabled(False)
    began = time.process_time()
    names = [*system.start, *(f"rate_{name}" for name in system.start)]
    variables = [heyoka.expression(name) for name in names]
    q, v = variables[: len(system.start)], variables[len(system.start) :]
    scope = dict(zip(names, variables, strict=True), sin=heyoka.sin, cos=heyoka.cos)
    lagrangian = evaluate(system.lagrangian, scope)
    momenta = gradient(lagrangian, v)
    accelerations = dict(enumerate(rate for _, rate in heyoka.lagrangian(lagrangian, q, v)[len(q) :]))
    if system.constraints:
        mass = [gradient(momenta[i], v) for i in range(len(v))]
        accelerations = constrain(accelerations, mass, [evaluate(c, scope) for c in system.constraints], q, v)
    start = [float(evaluate(pair[k], dict(vars(math)))) for k in (0, 1) for pair in system.start.values()]
    flow = list(zip(variables, [*v, *accelerations.values()], strict=True))
    integrator = heyoka.taylor_adaptive(flow, start, compact_mode=True)
    ready = time.process_time()
    integrator.propagate_until(float(system.until))
    done = time.process_time()
    energy = heyoka.cfunc([dot(momenta, dict(enumerate(v))) - lagrangian], variables, compact_mode=True)
    drift = abs(energy(integrator.state)[0] / energy(start)[0] - 1)
    print(json.dumps({"setup": ready - began, "run": done - ready, "drift": drift}))


if __name__ == "__main__":
    main(SYSTEMS[sys.argv[1]])
