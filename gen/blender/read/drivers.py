"""Reads a driver: what it computes, and from what."""

import ast
import math
import re
from dataclasses import dataclass, field
from typing import Any

import bpy

from ..support.jsontext import Json
from ..support.report import Report, UnsupportedError, quoted
from .curves import IDENTITY_CURVE, curve_json, straight_line
from .nodes import Group, Node, Target
from .properties import Property, describe, resolve

_PYTHON_NAMES = {"abs", "min", "max", "round", "int", "float", "bool", "sum"}
_KNOWN_NAMES = {*dir(math), *_PYTHON_NAMES, "lerp", "clamp", "smoothstep", "frame"}
_COMPONENT_GROUPS: dict[str, Group] = {"LOC": "location", "ROT": "rotation", "SCALE": "scale"}
# Properties that Blender computes from the pose, in an order that a driver cannot count on.
_COMPUTED = {"dimensions", "bound_box", "head", "tail", "error_location", "error_rotation"}


@dataclass(frozen=True)
class Time:
    """The scene's frame."""

    is_whole: bool = False


@dataclass(frozen=True)
class Measure:
    """A Transform Channel, Distance or Rotational Difference variable."""

    kind: str  # the map's key
    targets: tuple[Target, ...]
    spaces: tuple[str, ...]
    component: str | None = None
    rotation_mode: str | None = None


Variable = Property | Measure | Time | float


@dataclass
class Driver:
    prop: Property
    fcurve: Any
    expression: str | None  # None unless scripted
    variables: dict[str, Variable] = field(default_factory=dict)
    curve: Json = field(default_factory=lambda: IDENTITY_CURVE)
    # Blender gives these values for any input within 1e-4 of a key, where the map has a straight line.
    snaps_to: tuple[float, ...] = ()
    report: Report = field(default_factory=Report)

    @property
    def place(self) -> str:
        return f"{self.prop.place}, driver"


def _names_used(expression: str, variables: list[str]) -> set[str]:
    try:
        parts = list(ast.walk(ast.parse(expression, mode="eval")))
    except (SyntaxError, ValueError):
        raise UnsupportedError(
            f"dead driver: {quoted(expression)} is not an expression; correct it"
        ) from None
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    unknown = sorted(names - _KNOWN_NAMES - set(variables))
    if "self" in unknown:
        raise UnsupportedError(f'{quoted(expression)} uses "self"; read the value through a variable instead')
    if unknown:
        raise UnsupportedError(
            f"{quoted(expression)} uses {', '.join(map(quoted, unknown))}, which is neither a variable"
            " nor built-in maths; add the variable, or write the Python function out in the expression"
        )
    if any(isinstance(part, ast.Attribute) for part in parts):
        raise UnsupportedError(
            f"{quoted(expression)} reads a Python attribute; read the value through a variable"
        )
    return names


def _property(block: Any, path: str, scene: Any) -> Variable | None:
    prop = resolve(block, path)
    if prop is None or prop.is_custom:
        return prop
    if prop.struct == scene and prop.name in ("frame_current", "frame_current_final", "frame_float"):
        return Time(is_whole=prop.name == "frame_current")
    is_posed = isinstance(prop.struct, bpy.types.Object | bpy.types.PoseBone | bpy.types.Constraint)
    if prop.rna.subtype == "MATRIX" or (is_posed and prop.name in _COMPUTED):
        raise UnsupportedError(f"it reads {path}, which Blender computes; use a Transform Channel variable")
    return prop


def _property_variable(variable: Any, scene: Any, takes_arrays: bool) -> Variable | list[Variable]:
    target = variable.targets[0]
    block, path = target.id, target.data_path
    if variable.type == "CONTEXT_PROP":
        if target.context_property != "ACTIVE_SCENE":
            raise UnsupportedError(
                "it reads the active view layer; keep the property on the scene or on an object"
            )
        block = scene
    if block is None:
        raise UnsupportedError("dead driver: the variable has no target; give it one, or delete it")
    if found := _property(block, path, scene):
        return found
    elements: list[Variable] = []
    while takes_arrays and (found := _property(block, f"{path}[{len(elements)}]", scene)):
        elements.append(found)
    if elements:
        return elements
    if getattr(target, "use_fallback_value", False):
        return float(target.fallback_value)
    raise UnsupportedError(
        f"dead driver: {describe(block)} has no number at the path {path}; correct the path"
    )


def _node(target: Any) -> Node:
    if not isinstance(target.id, bpy.types.Object):
        raise UnsupportedError("dead driver: the variable has no object; give it one, or delete it")
    # Blender reads the object itself where the bone is missing.
    return Node(target.id, target.id.pose.bones.get(target.bone_target) if target.id.pose else None)


def _measure(variable: Any) -> Measure:
    if variable.type == "ROTATION_DIFF":
        targets = tuple(Target(_node(each), "driver", ("rotation",)) for each in variable.targets)
        return Measure("rotation_difference", targets, ("WORLD_SPACE", "WORLD_SPACE"))
    spaces = tuple(each.transform_space for each in variable.targets)
    if variable.type == "LOC_DIFF":
        targets = tuple(
            Target(_node(each), "driver", ("location",), each.transform_space == "WORLD_SPACE")
            for each in variable.targets
        )
        return Measure("distance", targets, spaces)
    read = variable.targets[0]
    prefix, _, axis = read.transform_type.partition("_")
    index = {"X": 0, "Y": 1, "Z": 2}.get(axis)
    target = Target(_node(read), "driver", (_COMPONENT_GROUPS[prefix],), spaces[0] == "WORLD_SPACE", index)
    return Measure(
        "transform", (target,), spaces, read.transform_type, read.rotation_mode if prefix == "ROT" else None
    )


def _variable(variable: Any, scene: Any, takes_arrays: bool) -> Variable | list[Variable]:
    if variable.type in ("SINGLE_PROP", "CONTEXT_PROP"):
        return _property_variable(variable, scene, takes_arrays)
    if variable.type in ("TRANSFORMS", "LOC_DIFF", "ROTATION_DIFF"):
        return _measure(variable)
    raise UnsupportedError(f"variables of type {variable.type} are not supported; use a Single Property")


def _add_array(driver: Driver, name: str, elements: list[Variable], taken: set[str]) -> None:
    """The map's variables are numbers, so `v[1]` becomes `v_1`, and any other `v` a tuple of the elements."""
    stem = name + "_"
    while any(other.startswith(stem) for other in taken):
        stem += "_"

    def element(at: int) -> str:
        driver.variables[f"{stem}{at}"] = elements[at]
        return f"{stem}{at}"

    def spell(match: re.Match[str]) -> str:
        if match["index"] and int(match["index"]) < len(elements):
            return element(int(match["index"]))
        return f"({', '.join(map(element, range(len(elements))))},){match['subscript'] or ''}"

    pattern = rf"\b{re.escape(name)}\b(?P<subscript>\s*\[\s*(?P<index>\d+)\s*\])?"
    driver.expression = re.sub(pattern, spell, driver.expression or "")


def read_driver(prop: Property, fcurve: Any, scene: Any) -> Driver:
    """What is wrong with the driver goes to its own report."""
    settings = fcurve.driver
    driver = Driver(
        prop, fcurve, (settings.expression.strip() or "0") if settings.type == "SCRIPTED" else None
    )
    is_python = driver.expression is not None and not settings.is_simple_expression
    declared = [variable.name for variable in settings.variables]
    used = set(declared)
    try:
        if driver.expression is not None:
            used = _names_used(driver.expression, declared)
    except UnsupportedError as error:
        driver.report.error(driver.place, str(error))
    try:
        line = straight_line(fcurve)
        driver.curve = line or curve_json(fcurve)
        driver.snaps_to = tuple(key.co[1] for key in fcurve.keyframe_points) if line else ()
    except UnsupportedError as error:
        driver.report.error(driver.place, str(error))

    # A broken variable kills the driver even if the expression does not use it.
    for position, variable in enumerate(settings.variables):
        try:
            value = _variable(variable, scene, takes_arrays=is_python)
        except UnsupportedError as error:
            driver.report.error(f"{driver.place} variable {quoted(variable.name)}", str(error))
            continue
        if isinstance(value, list):
            _add_array(driver, variable.name, value, used)
        elif driver.expression is None:
            driver.variables[str(position)] = value  # names may repeat, and mean nothing here
        elif variable.name in used:
            driver.variables[variable.name] = value
    if "frame" in used and "frame" not in declared:
        driver.variables["frame"] = Time()
    return driver
