"""The rig's outputs: named numbers beside the bones."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from ..read.measures import Measure
from ..read.nodes import Node
from ..read.settings import Setting, driven_settings
from ..read.survey import Facts, Survey
from ..support.jsontext import Json
from ..support.report import Report, listed, quoted
from .controls import property_unit
from .exclusions import Exclusions
from .instances import Part
from .layout import Layout, unique_name
from .membership import Cast


@dataclass(frozen=True)
class Coordinate:
    """Of a socket, in rig space."""

    part: Part
    axis: int


@dataclass(frozen=True)
class Output:
    name: str
    unit: str
    subject: Setting | Coordinate

    @property
    def summary(self) -> str:
        return self.subject.prop.source if isinstance(self.subject, Setting) else "asked for by --measure"


class DrivenSettings:
    """Those that belong to the rig. `facts` tells what their drivers read."""

    def __init__(self, survey: Survey, cast: Cast, exclusions: Exclusions, report: Report) -> None:
        self._survey, self._members = survey, set(cast.members)
        self._machine = {node.object for node in cast.machine}
        self._panels = self._machine | {each.data for each in self._machine}
        self._inputs = {prop for node in cast.members for prop in survey[node].inputs}
        self.kept: list[Setting] = []
        self.left_out: list[Json] = []
        for setting in driven_settings(survey):
            facts = survey.facts_of([setting.prop])
            is_gone = setting.objects and all(
                exclusions.cover(Node(each), self._members) for each in setting.objects
            )
            if is_gone or not self._belongs(setting, facts):
                continue
            if cause := self._obstacle(facts):
                name = f"{setting.owner}.{setting.item}"
                report.warning(setting.prop.place, f"left out of the outputs: {cause}")
                self.left_out.append({"name": name, "reason": f"output: {cause.partition(';')[0]}"})
            else:
                self.kept.append(setting)
        self.facts = survey.facts_of([setting.prop for setting in self.kept])

    def _belongs(self, setting: Setting, facts: Facts) -> bool:
        """Its driver reads the rig, or it is on the machine and can change."""
        if any(prop in self._inputs or prop.struct.id_data in self._panels for prop in facts.inputs):
            return True
        if any(target.node in self._members for target in facts.targets):
            return True
        nodes = [
            node for each in map(Node, setting.objects) for node in (each, each.skin, each.parent) if node
        ]
        can_change = facts.inputs or facts.targets or facts.reads_time or facts.report.errors
        return bool(can_change) and any(node.object in self._machine for node in nodes)

    def _obstacle(self, facts: Facts) -> str | None:
        """Why the map cannot hold the driver."""
        if errors := facts.report.each("error"):
            return errors[0].cause
        survey, members = self._survey, self._members
        variables = [each for driver in facts.drivers for each in driver.variables.values()]
        local = {
            each.node
            for one in variables
            if isinstance(one, Measure)
            for each in one.targets
            if not each.in_world
        }
        for node in (target.node for target in facts.targets if target.node not in members):
            line = (node, *node.ancestors())
            if node in local or any(
                each in members or survey[each].moves_itself or survey[each].is_keyed for each in line
            ):
                return f"its driver reads {node.place}, which is no part of the rig; name that with --control"
        return None

    def objects(self, kind: str | None = None) -> set[Any]:
        """Those that the settings, or those of one kind, show on."""
        return {each for setting in self.kept if kind in (None, setting.kind) for each in setting.objects}

    def shape_keys(self) -> dict[Any, list[Any]]:
        """By mesh object. An engine can blend no other kind."""
        keys: dict[Any, list[Any]] = {}
        for setting in self.kept:
            if setting.kind == "shape_key" and setting.objects[0].type == "MESH":
                keys.setdefault(setting.objects[0], []).append(setting.prop.struct)
        return keys


def _measured(layout: Layout, names: tuple[str, ...], report: Report) -> list[Output]:
    parts = {layout.names[part]: part for part in (*layout.rests, *layout.seats)}
    for name in (name for name in names if name not in parts):
        sockets = listed([quoted(layout.names[part]) for part in layout.seats]) or "none"
        report.error(
            f"--measure {quoted(name)}",
            f"no socket, rider or bone has this name; parent an Empty to the part. The sockets and"
            f" riders are: {sockets}",
        )
    return [
        Output(f"{name}_{letter}", "m", Coordinate(parts[name], axis))
        for name in dict.fromkeys(names)
        if name in parts
        for axis, letter in enumerate("xyz")
    ]


def name_outputs(
    scene: Any, settings: list[Setting], layout: Layout, measure: tuple[str, ...], report: Report
) -> list[Output]:
    """A custom property goes by its own name, unless another has that too."""
    outputs = _measured(layout, measure, report)
    taken = {output.name for output in outputs}
    own = [each for each in settings if each.kind == "number" and each.prop.is_user_defined]
    labels = Counter([*taken, *(each.item for each in own)])
    for each in settings:
        wish = each.item if each in own and labels[each.item] == 1 else f"{each.owner}.{each.item}"
        outputs.append(Output(unique_name(wish, taken), property_unit(each.prop, scene), each))
    return outputs
