"""Writes the loader's tip and its Jacobian as one CasADi function, and generates its C.

usage: casadi_loader.py OUTPUT.c

CasADi gets its best chance: the formula of by_hand.c, which has no angles and here no checks, with its
constants folded and common subexpressions shared.
"""

import math
import sys
from pathlib import Path

import casadi


def swing(pivot, eye, pin, stroke, point):
    """Turns `point` about the pivot, as the lever does. The fixed points are x + z j."""
    lever, base = eye - pivot, pin - pivot
    rest = base / lever / abs(base / lever)
    length = abs(pin - eye) + stroke
    c = (abs(lever) ** 2 + abs(base) ** 2 - length * length) * (0.5 / abs(lever * base))
    s = math.copysign(1, rest.imag) * casadi.sqrt(1 - c * c)
    turn_c, turn_s = rest.real * c + rest.imag * s, rest.imag * c - rest.real * s
    x, z = point[0] - pivot.real, point[1] - pivot.imag
    return pivot.real + turn_c * x - turn_s * z, pivot.imag + turn_s * x + turn_c * z


def main():
    strokes = casadi.SX.sym("strokes", 2)
    on_arm = swing(2.4 + 0.4j, 2.55 + 0.85j, 1.3 + 1.35j, strokes[1], (3.1, 0.1))
    x, z = swing(1.5j, 1.2 + 1.2j, 0.1 + 0.7j, strokes[0], on_arm)
    tip = casadi.vertcat(x, 0, z)
    results = casadi.cse([casadi.densify(tip), casadi.densify(casadi.jacobian(tip, strokes).T)])
    generator = casadi.CodeGenerator("tip")
    generator.add(casadi.Function("casadi_tip", [strokes], results))
    Path(sys.argv[1]).write_text(generator.dump(), encoding="utf-8")


main()
