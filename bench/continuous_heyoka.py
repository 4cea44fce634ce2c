"""Times one of continuous_systems.py in heyoka: continuous_heyoka.py NAME compact|unrolled BITS UNTIL

It sets up once, and then runs from the start for each line of input, printing its figures as a line of JSON.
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
    code = re.sub(r"(?<![\w^.])([\d.]+)", r"number(\1)", re.sub(r"(\w+)'", r"rate_\1", formula))
    return eval(code.replace("^", "**"), {"__builtins__": {}}, names)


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


def main(system: System, mode: str, bits: int, until: int) -> None:
    heyoka.set_nthreads(1)
    if hasattr(heyoka.llvm_state, "set_diskcache_enabled"):
        heyoka.llvm_state.set_diskcache_enabled(False)
    began = time.process_time()
    # Literals and the start pass through doubles, so longer floats suit only a system where those are exact.
    number = float if bits == 53 else lambda value: heyoka.real(value, bits)
    names = [*system.start, *(f"rate_{name}" for name in system.start)]
    variables = [heyoka.expression(name) for name in names]
    q, v = variables[: len(system.start)], variables[len(system.start) :]
    scope = dict(zip(names, variables, strict=True), sin=heyoka.sin, cos=heyoka.cos)
    scope["number"] = lambda value: heyoka.expression(number(value))
    lagrangian = evaluate(system.lagrangian, scope)
    momenta = gradient(lagrangian, v)
    accelerations = dict(enumerate(rate for _, rate in heyoka.lagrangian(lagrangian, q, v)[len(q) :]))
    if system.constraints:
        mass = [gradient(momenta[i], v) for i in range(len(v))]
        accelerations = constrain(accelerations, mass, [evaluate(c, scope) for c in system.constraints], q, v)
    start = [
        number(evaluate(pair[k], dict(vars(math), number=float))) for k in (0, 1) for pair in system.start.values()
    ]
    flow = list(zip(variables, [*v, *accelerations.values()], strict=True))
    kind = {} if bits == 53 else {"fp_type": heyoka.real, "prec": bits}
    integrator = heyoka.taylor_adaptive(flow, start, compact_mode=mode == "compact", **kind)
    setup = time.process_time() - began
    energy = heyoka.cfunc([dot(momenta, dict(enumerate(v))) - lagrangian], variables, compact_mode=True, **kind)
    for _ in sys.stdin:
        integrator.time = number(0)
        integrator.state[:] = start
        began = time.process_time()
        outcome = integrator.propagate_until(number(until))[0]
        seconds = time.process_time() - began
        if outcome != heyoka.taylor_outcome.time_limit:
            sys.exit(f"heyoka stopped with {outcome}")
        drift = float(abs(energy(integrator.state)[0] / energy(start)[0] - 1))
        figures = {"setup": setup, "seconds": seconds, "drift": drift, "first": str(integrator.state[0])}
        print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main(SYSTEMS[sys.argv[1]], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
