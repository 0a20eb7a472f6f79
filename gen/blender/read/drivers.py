"""Reads a driver: what it computes, and from what."""

import re
from dataclasses import dataclass, field
from typing import Any

from ..support.report import Report, UnsupportedError, quoted
from .animation import Animation
from .curves import IDENTITY_CURVE, straight_line
from .expressions import names_used
from .measures import Measure, Time, Variable, computed_property, matrix_element, read_measure
from .modifiers import Stack, read_stack
from .properties import Property, describe, resolve

# What Python gets of an array or a matrix: its numbers by their indices.
Elements = dict[tuple[int, ...], Variable]


@dataclass
class Driver:
    prop: Property
    fcurve: Any
    expression: str | None  # None unless scripted
    variables: dict[str, Variable] = field(default_factory=dict)
    stack: Stack = field(default_factory=lambda: Stack(IDENTITY_CURVE))
    # Blender gives these values for any input within 1e-4 of a key, where the map has a straight line.
    snaps_to: tuple[float, ...] = ()
    report: Report = field(default_factory=Report)

    @property
    def sized(self) -> list[Any]:
        """The objects whose size it reads, which their modifiers count in."""
        return [each.sized for each in self.variables.values() if isinstance(each, Measure) and each.sized]

    @property
    def place(self) -> str:
        return f"{self.prop.place}, driver"


def _number_at(block: Any, path: str, animation: Animation) -> Variable | None:
    prop = resolve(block, path)
    return computed_property(prop, animation) if prop else matrix_element(block, path, animation)


def _elements(block: Any, path: str, whole: Any, animation: Animation) -> Elements:
    """A path takes a matrix's column first, and Python its row."""
    paths: dict[tuple[int, ...], str] = {(at,): f"{path}[{at}]" for at in range(len(whole))}
    if hasattr(whole, "col"):
        paths = {(row, at): f"{path}[{at}][{row}]" for row in range(len(whole)) for at in range(len(whole))}
    found = {indices: _number_at(block, each, animation) for indices, each in paths.items()}
    return {indices: number for indices, number in found.items() if number is not None}


def _whole_at(block: Any, path: str) -> tuple[bool, Any]:
    """Whether the path leads anywhere, and to what."""
    try:
        return bool(path), block.path_resolve(path)
    except ValueError:
        return False, None


def _is_array(whole: Any) -> bool:
    kinds = ("bpy_prop_array", "IDPropertyArray", "Vector", "Euler", "Quaternion", "Color", "Matrix")
    return type(whole).__name__ in kinds


def _property_variable(variable: Any, animation: Animation, is_python: bool) -> Variable | Elements:
    target = variable.targets[0]
    block, path = target.id, target.data_path
    if variable.type == "CONTEXT_PROP":
        if target.context_property != "ACTIVE_SCENE":
            raise UnsupportedError(
                "it reads the active view layer; keep the property on the scene or on an object"
            )
        block = animation.scene
    if block is None:
        raise UnsupportedError("dead driver: the variable has no target; give it one, or delete it")
    if (found := _number_at(block, path, animation)) is not None:
        return found
    exists, whole = _whole_at(block, path)
    if is_python and _is_array(whole):
        return _elements(block, path, whole, animation)
    if exists and not _is_array(whole):
        if is_python:
            raise UnsupportedError(f"{path} of {describe(block)} is no number; read a number instead")
        return 0.0  # text or a pointer
    if getattr(target, "use_fallback_value", False):
        return float(target.fallback_value)
    raise UnsupportedError(
        f"dead driver: {describe(block)} has no number at the path {path}; correct the path, or if it is an"
        " add-on's property, change it once so that the file stores it"
    )


def _variable(variable: Any, animation: Animation, is_python: bool) -> Variable | Elements:
    if variable.type in ("SINGLE_PROP", "CONTEXT_PROP"):
        return _property_variable(variable, animation, is_python)
    if variable.type in ("TRANSFORMS", "LOC_DIFF", "ROTATION_DIFF"):
        return read_measure(variable)
    raise UnsupportedError(f"variables of type {variable.type} are not supported; use a Single Property")


def _add_elements(driver: Driver, name: str, elements: Elements, taken: set[str]) -> None:
    """The map's variables are numbers, so `v[1]` becomes `v_1`, and any other `v` a tuple of the elements."""
    stem = name + "_"
    while any(other.startswith(stem) for other in taken):
        stem += "_"

    def element(indices: tuple[int, ...]) -> str:
        own_name = stem + "_".join(map(str, indices))
        driver.variables[own_name] = elements[indices]
        return own_name

    def spell(match: re.Match[str]) -> str:
        indices = tuple(map(int, re.findall(r"\d+", match["subscripts"])))
        if indices in elements:
            return element(indices)
        if any(len(each) > 1 for each in elements):
            raise UnsupportedError(f"it is a matrix; take one element by two numbers, as in {name}[0][3]")
        return f"({', '.join(map(element, elements))},){match['subscripts']}"

    pattern = rf"\b{re.escape(name)}\b(?P<subscripts>(?:\s*\[\s*\d+\s*\])*)"
    driver.expression = re.sub(pattern, spell, driver.expression or "")


def read_driver(prop: Property, fcurve: Any, animation: Animation) -> Driver:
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
            used = names_used(driver.expression, declared, not is_python)
    except UnsupportedError as error:
        driver.report.error(driver.place, str(error))
    try:
        line = straight_line(fcurve)
        driver.stack = Stack(line) if line else read_stack(fcurve)
        driver.snaps_to = tuple(key.co[1] for key in fcurve.keyframe_points) if line else ()
    except UnsupportedError as error:
        driver.report.error(driver.place, str(error))

    # A broken variable kills the driver even if the expression does not use it, unless Python runs that.
    for position, variable in enumerate(settings.variables):
        if is_python and variable.name not in used:
            continue
        try:
            value = _variable(variable, animation, is_python)
            if isinstance(value, dict):
                _add_elements(driver, variable.name, value, used)
            elif driver.expression is None:
                driver.variables[str(position)] = value  # names may repeat, and mean nothing here
            elif variable.name in used:
                driver.variables[variable.name] = value
        except UnsupportedError as error:
            driver.report.error(f"{driver.place} variable {quoted(variable.name)}", str(error))
    if "frame" in used and "frame" not in declared:
        driver.variables["frame"] = Time()
    return driver
