"""The rig's inputs, with their names, units and ranges."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

import bpy

from ..read.nodes import Node, channel_node, component_name, group_of, node_of
from ..read.properties import Property, constraint_owner
from ..read.survey import Facts, Survey
from ..support import frames
from ..support.floats import short
from ..support.jsontext import Json, without_defaults
from ..support.rules import DEFAULTS
from .choices import Choice, Range
from .layout import name_nodes, unique_name
from .limits import channel_bounds
from .space import RigSpace, metres_per_unit

_UNBOUNDED = 1e9  # a property's limit beyond this is no limit
_SLIDE_SHARE = 0.15  # of the rig's size, or of the IK chain's length, each way
_SWING = math.radians(45)
_SUBTYPE_UNITS = {"ANGLE": "rad", "EULER": "rad", "DISTANCE": "m", "TRANSLATION": "m"}


def unit_by_name(name: str) -> str:
    return "deg" if name.endswith("_deg") else "m" if name.endswith("_m") else "1"


def property_unit(prop: Property, scene: Any) -> str:
    """From the end of its name, or else its subtype, or else the end of its description."""
    if (named := unit_by_name(prop.name)) != "1":
        return named
    settings = prop.settings()
    described = "deg" if settings.get("description", "").rstrip(".").lower().endswith("in degrees") else "1"
    unit = _SUBTYPE_UNITS.get(settings.get("subtype", ""), described)
    return "1" if unit == "m" and metres_per_unit(scene) != 1 else unit


@dataclass(frozen=True)
class Control:
    name: str
    prop: Property | None  # None for the scene's frame
    choice: Choice
    unit: str
    kind: str  # float, int or bool
    range: Range
    default: float

    @property
    def node(self) -> Node | None:
        """The handle that it is a channel of."""
        return channel_node(self.prop) if self.prop else None

    @property
    def summary(self) -> str:
        low, high = (float(f"{end:.4g}") for end in self.range)
        return f"{low:g} to {high:g}{'' if self.unit == '1' else ' ' + self.unit} ({self.choice.reason})"

    def json(self, scene: Any) -> Json:
        entries = {
            "name": self.name,
            "unit": self.unit,
            "type": self.kind,
            "min": self.range[0],
            "max": self.range[1],
            "default": self.default,
            "source": (self.prop or Property(scene, "frame_current")).source,
        }
        defaults = DEFAULTS["control"] | {"unit": unit_by_name(self.name), "type": "float"}
        return without_defaults(entries, defaults)


def find_properties(survey: Survey, readers: list[Facts]) -> dict[Property, Choice]:
    """The custom properties that drivers read, and the other keyed properties that the pose depends on."""
    found = {}
    for prop in (prop for facts in readers for prop in facts.inputs):
        if prop.kind == "enum" or channel_node(prop):
            continue
        if prop.is_user_defined:
            found[prop] = Choice("read by a driver")
        elif prop in survey.animation.tracks:
            found[prop] = Choice("keyed")
    return found


def _close_range(low: float, high: float, value: float, reach: float) -> Range:
    """Replaces an infinite end by one `reach` beyond the value."""
    value = min(max(value, low), high)
    return (low if low > -_UNBOUNDED else value - reach), (high if high < _UNBOUNDED else value + reach)


class _Maker:
    def __init__(self, survey: Survey, members: list[Node]) -> None:
        self.survey = survey
        self.node_names = name_nodes(members)
        joints = [node for node in members if not node.is_object("ARMATURE")]
        points = [frames.carry(node.world_frame(), (0, y, 0)) for node in joints for y in (0, node.length)]
        self.size = math.hypot(*(max(axis) - min(axis) for axis in zip(*points, strict=True))) or 1.0
        self.chain_lengths = {
            constraint.targets["target"].node: RigSpace(survey.scene).length_now(chain)
            / metres_per_unit(survey.scene)
            for node in members
            for constraint in survey[node].constraints
            if (chain := constraint.chain())
        }

    def owner_name(self, struct: Any) -> str:
        if isinstance(struct, bpy.types.Constraint):
            return f"{self.owner_name(constraint_owner(struct))}.{struct.name}"
        node = node_of(struct)
        return (
            self.node_names[node]
            if node in self.node_names
            else getattr(struct, "name", "") or struct.id_data.name
        )

    def full_name(self, prop: Property) -> str:
        label = f"{prop.name}.{component_name(prop)}" if channel_node(prop) else prop.label
        return f"{self.owner_name(prop.struct)}.{label}"

    def keyed_range(self, prop: Property) -> Range | None:
        values = [*self.survey.animation.keyed_values(prop), prop.number()]
        return (min(values), max(values)) if self.survey.animation.keys_vary(prop) else None

    def reach(self, node: Node, prop: Property) -> float:
        """How far a channel goes each way when nothing says."""
        if group_of(prop) == "scale":
            return abs(prop.number()) / 2 or 0.5
        if group_of(prop) == "rotation":
            return math.tan(_SWING / 2) if "quaternion" in prop.name else _SWING
        space = (
            frames.product(node.parent.world_frame(), node.parent_offset())
            if node.parent
            else frames.IDENTITY
        )
        if node.bone:
            space = node.world_frame()
        unit = max(math.hypot(*axis) for axis in space[:3]) or 1.0
        return float(f"{_SLIDE_SHARE * self.chain_lengths.get(node, self.size) / unit:.2g}") or 1.0

    def channel_range(self, node: Node, prop: Property) -> Range:
        low, high = channel_bounds(node, self.survey[node].constraints, prop)
        keyed = None if math.isfinite(high - low) else self.keyed_range(prop)
        return keyed or _close_range(low, high, prop.number(), self.reach(node, prop))

    def property_range(self, prop: Property, unit: str) -> Range:
        if prop.kind == "bool":
            return 0, 1
        settings = prop.settings()
        low, high = settings.get("min", -math.inf), settings.get("max", math.inf)
        soft = max(low, settings.get("soft_min", low)), min(high, settings.get("soft_max", high))
        if soft[0] < soft[1] and soft[0] <= prop.number() <= soft[1]:
            low, high = soft
        keyed = None if high - low < _UNBOUNDED else self.keyed_range(prop)
        reach = {"deg": 180.0, "rad": math.pi}.get(unit, max(1.0, abs(prop.number())))
        return keyed or _close_range(low, high, prop.number(), reach)

    def control(self, name: str, prop: Property, choice: Choice) -> Control:
        if node := channel_node(prop):
            is_angle = "euler" in prop.name or (prop.name == "rotation_axis_angle" and prop.index == 0)
            is_length = group_of(prop) == "location" and metres_per_unit(self.survey.scene) == 1
            unit = "rad" if is_angle else "m" if is_length else "1"
            low, high = choice.range or self.channel_range(node, prop)
        else:
            unit = property_unit(prop, self.survey.scene)
            low, high = choice.range or self.property_range(prop, unit)
        return Control(name, prop, choice, unit, prop.kind, (short(low), short(high)), short(prop.number()))


def _order(prop: Property, ranks: dict[Node, int]) -> tuple[Any, ...]:
    """Properties as their owners list them, then handles as the members come."""
    if node := channel_node(prop):
        return 1, ranks[node], node.channel_names().index(prop.name), prop.index
    keys = list(prop.struct.keys()) if prop.groups == () else []
    owner = prop.source.rpartition('["' if prop.is_custom else ".")[0]
    return 0, owner, keys.index(prop.name) if keys else -1, prop.name, prop.index or 0


def make_controls(
    survey: Survey, members: list[Node], chosen: dict[Property, Choice], reads_time: bool
) -> list[Control]:
    maker, scene = _Maker(survey, members), survey.scene
    ranks = {node: rank for rank, node in enumerate(members)}
    controls = []
    taken: set[str] = set()
    if reads_time:
        span = (scene.frame_start, max(scene.frame_end, scene.frame_start + 1))
        name, now = unique_name("frame", taken), short(scene.frame_current + scene.frame_subframe)
        controls.append(Control(name, None, Choice("read by a driver"), "1", "float", span, now))

    # A custom property goes by its own name, unless another has that too.
    labels = Counter([*taken, *(prop.label for prop in chosen if prop.is_user_defined)])
    for prop in sorted(chosen, key=lambda prop: _order(prop, ranks)):
        wish = prop.label if prop.is_user_defined and labels[prop.label] == 1 else maker.full_name(prop)
        controls.append(maker.control(unique_name(wish, taken), prop, chosen[prop]))
    return controls
