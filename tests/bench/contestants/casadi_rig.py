"""Writes the whole benchmark tractor as one CasADi function, and generates its C.

usage: casadi_rig.py MAP OUTPUT.c

CasADi gets its best chance: rest frames are folded into constant axes, Blender's float noise is rounded
away so that zeros propagate, and common subexpressions are shared.
"""

import functools
import json
import math
import sys
from pathlib import Path

import casadi
from casadi import SX, cross, dot, vertcat

FUNCTIONS = {name: getattr(casadi, name) for name in ("sin", "cos", "tan", "atan", "sqrt")} | {
    "min": casadi.fmin,
    "max": casadi.fmax,
    "pi": math.pi,
    "__builtins__": {},
}
DEFAULT_FRAME = {"origin": [0, 0, 0], "x": [1, 0, 0], "y": [0, 1, 0], "z": [0, 0, 1]}
IDENTITY = (SX([0, 0, 0, 1]), SX([0, 0, 0]))


def column(item, name):
    numbers = item.get("rest", {}).get(name, DEFAULT_FRAME[name])
    return SX([number if abs(number) > 1e-6 else 0 for number in numbers])


def multiply(a, b):
    return vertcat(a[3] * b[:3] + b[3] * a[:3] + cross(a[:3], b[:3]), a[3] * b[3] - dot(a[:3], b[:3]))


def rotate(q, point):
    twice = 2 * cross(q[:3], point)
    return point + q[3] * twice + cross(q[:3], twice)


def swing(axis, direction):
    turn = vertcat(cross(axis, direction), casadi.norm_2(direction) + dot(axis, direction))
    return turn * (1 / casadi.norm_2(turn))


def deformations(rig, controls):
    """Each bone's quaternion and translation, in the map's order."""
    bones = {bone["name"]: bone for bone in rig["bones"]}
    sockets = {socket["name"]: socket for socket in rig["sockets"]}

    def value(channel):
        if not isinstance(channel, dict):
            return SX(channel)
        variables = {name: controls[control] for name, control in channel["variables"].items()}
        return eval(channel["expression"], FUNCTIONS, variables)

    def carry(name, point):
        q, t = deformation(name)
        return rotate(q, point) + t

    @functools.cache
    def deformation(name):
        if name is None:
            return IDENTITY
        bone = bones[name]
        rest_head = head = column(bone, "origin")
        q = IDENTITY[0]
        for i, letter in enumerate("xyz"):
            axis, half = column(bone, letter), value(bone.get("rotation_euler", [0] * 3)[i]) / 2
            q = multiply(vertcat(axis * casadi.sin(half), casadi.cos(half)), q)
            head = head + axis * value(bone.get("location", [0] * 3)[i])
        q, head = multiply(deformation(bone.get("parent"))[0], q), carry(bone.get("parent"), head)
        for constraint in bone.get("constraints", []):
            socket = sockets[constraint["target"]["socket"]]
            pin = carry(socket["bone"], column(socket, "origin"))
            if constraint["type"] == "COPY_LOCATION":
                head = pin
            else:
                q = multiply(swing(rotate(q, column(bone, "y")), pin - head), q)
        return q, head - rotate(q, rest_head)

    return [part for name in bones for part in deformation(name)]


def main():
    rig = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    controls = {control["name"]: SX.sym(control["name"]) for control in rig["controls"]}
    outputs = casadi.cse(casadi.densify(vertcat(*deformations(rig, controls))))
    generator = casadi.CodeGenerator("pose")
    generator.add(casadi.Function("pose", [vertcat(*controls.values())], [outputs]))
    Path(sys.argv[2]).write_text(generator.dump(), encoding="utf-8")


main()
