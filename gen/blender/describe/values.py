"""Writes properties, drivers and targets as the map's values."""

import math
import re
from typing import Any

from ..find.controls import Control
from ..find.layout import Layout, unique_name
from ..read.contents import view_layer_of
from ..read.curves import IDENTITY_CURVE
from ..read.drivers import Driver
from ..read.measures import Measure, Time, Variable
from ..read.modifiers import Stack
from ..read.nodes import Node, channel_node
from ..read.properties import Property
from ..read.survey import Survey
from ..support.floats import short
from ..support.frames import frame_json
from ..support.jsontext import Json, without_defaults
from ..support.report import Report
from .vertices import VertexWriter

# Blender sets a driven or keyed boolean only from about 1 up.
_AS_BOOLEAN = "value > 0.9999999"
_COLUMNS = ("X_AXIS", "Y_AXIS", "Z_AXIS", "LOC")  # of a matrix


def _through(stack: Stack, driver: Json) -> Json:
    """The driver's value after its F-curve."""
    x = y = driver
    for text in stack.before:
        x = {"expression": text, "variables": {"x": x}}
    if stack.keyless is None:
        y = x if stack.curve == IDENTITY_CURVE else x | {"curve": stack.curve}
    elif stack.keyless != "x":
        y = {"expression": stack.keyless, "variables": {"x": driver}}
    if stack.cycled:
        x = x | {"curve": stack.cycled}
    for text in stack.after:
        variables = {name: value for name, value in (("x", x), ("y", y)) if re.search(rf"\b{name}\b", text)}
        y = {"expression": text, "variables": variables}
    return dict(y)


class ValueWriter:
    def __init__(self, survey: Survey, layout: Layout, controls: list[Control], report: Report) -> None:
        self._survey, self._layout, self._report = survey, layout, report
        self._controls = {control.prop: control for control in controls}
        self._shared: dict[Property, str] = {}  # the driven properties that drivers read
        self._shared_names: set[str] = set()
        self._waiting: list[Property] = []
        self.vertices = VertexWriter(layout, view_layer_of(survey.scene).depsgraph, report)

    def value(self, prop: Property) -> Any:
        if driver := self._survey.driver(prop):
            return self._driver(driver)
        if control := self._controls.get(prop):
            # Blender clamps a built-in property however it is set, but nothing clamps a control.
            limits = None if prop.is_custom or control.node else prop.hard_range()
            return (
                {"sum": [control.name], "range": [short(end) for end in limits]} if limits else control.name
            )
        if not math.isfinite(prop.number()):
            self._report.error(prop.place, "it is not a finite number; set it")
        return short(prop.number())

    def is_constant(self, prop: Property) -> bool:
        return prop not in self._controls and not self._survey.driver(prop)

    def target(self, node: Node) -> Json:
        if node in self._layout.rests:
            return {"bone": self._layout.names[node]}
        if node in self._layout.seats:
            return {"socket": self._layout.names[node]}
        return {"frame": frame_json(self._layout.space.frame_now(node))}

    def shared_properties(self) -> list[Json]:
        """The map's `properties`. Call it after everything else is written."""
        # Writing one may add more to the list.
        return [{"name": self._shared[prop], "value": self.value(prop)} for prop in self._waiting]

    def _variable(self, variable: Variable) -> Any:
        if isinstance(variable, Measure):
            return self._formula(variable) if variable.formula or variable.sized else self._measure(variable)
        if isinstance(variable, Time):
            frame = self._controls[None].name
            return (
                {"expression": "trunc(frame)", "variables": {"frame": frame}} if variable.is_whole else frame
            )
        if not isinstance(variable, Property):
            return short(variable)
        if not self._survey.driver(variable):
            return self.value(variable)
        if (node := channel_node(variable)) and node in self._layout.rests:
            return {"bone": self._layout.names[node], "channel": variable.name, "index": variable.index}
        if variable not in self._shared:
            self._shared[variable] = unique_name(variable.label, self._shared_names)
            self._waiting.append(variable)
        return {"property": self._shared[variable]}

    def _targets(self, measure: Measure) -> list[Json]:
        return [
            self.target(target.node) | ({} if space == "WORLD_SPACE" else {"space": space})
            for target, space in zip(measure.targets, measure.spaces, strict=True)
        ]

    def _formula(self, measure: Measure) -> Any:
        targets = self._targets(measure)
        if not measure.formula or "frame" in targets[0]:
            return short(measure.now)
        elements = {
            name: {"transform": targets[0], "component": f"{_COLUMNS[int(name[1])]}_{'XYZ'[int(name[2])]}"}
            for name in re.findall(r"m\d\d", measure.formula)
        }
        return elements.get(measure.formula) or {"expression": measure.formula, "variables": elements}

    def _measure(self, measure: Measure) -> Json:
        targets = self._targets(measure)
        if measure.kind != "transform":
            return {measure.kind: targets}
        entries = {
            "transform": targets[0],
            "component": measure.component,
            "rotation_mode": measure.rotation_mode,
        }
        return without_defaults(entries, {"rotation_mode": "AUTO"})

    def _driver(self, driver: Driver) -> Json:
        variables = {name: self._variable(variable) for name, variable in driver.variables.items()}
        settings, prop = driver.fcurve.driver, driver.prop
        entries: Json
        if driver.expression is not None:
            evaluator = "simple" if settings.is_simple_expression or driver.expression == "0" else "python"
            entries = without_defaults(
                {"expression": driver.expression, "variables": variables, "evaluator": evaluator},
                {"evaluator": "simple"},
            )
        else:
            entries = {settings.type.lower(): list(variables.values()) or [0]}
        entries = _through(driver.stack, entries)
        if prop.kind == "bool":
            return {"expression": _AS_BOOLEAN, "variables": {"value": entries}}
        if prop.kind in ("int", "enum"):
            entries["integer"] = True
        if not channel_node(prop) and (limits := prop.hard_range()):
            entries["range"] = [short(end) for end in limits]
        return entries
