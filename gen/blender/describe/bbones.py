"""Writes B-Bones' curves, and the bones of their segments."""

import math
from typing import Any

import numpy as np

from ..find.layout import Layout
from ..find.segments import Segment, places_along
from ..read.bbones import End, ends_of, has_curved_mapping, is_bbone
from ..read.nodes import Node
from ..read.properties import Property
from ..support.floats import short
from ..support.frames import frame_json
from ..support.jsontext import Json, without_defaults
from ..support.rules import DEFAULTS
from .values import ValueWriter


def _total(name: str, terms: list[Property], writer: ValueWriter) -> Any:
    is_scale = name.startswith("scale")
    numbers = [writer.value(prop) for prop in terms if writer.is_constant(prop)]
    constant = short(math.prod(numbers) if is_scale else sum(numbers))
    values = [writer.value(prop) for prop in terms if not writer.is_constant(prop)]
    values += [] if values and constant == is_scale else [constant]
    if len(values) == 1:
        return values[0]
    return (
        {"expression": "a*b", "variables": dict(zip("ab", values, strict=True))}
        if is_scale
        else {"sum": values}
    )


def _end(end: End, layout: Layout, writer: ValueWriter) -> Json:
    rest, pose = (
        {name: _total(name, terms, writer) for name, terms in end.terms(is_posed).items()}
        for is_posed in (False, True)
    )
    entries: Json = {}
    if end.handle:
        kind = end.setting("handle_type").replace("AUTO", "ABSOLUTE")
        entries = {
            "handle": layout.names[end.handle],
            "handle_type": kind,
            "handle_is_bbone": kind == "ABSOLUTE" and is_bbone(end.handle),
            "handle_use_scale": list(end.setting("handle_use_scale")),
            "handle_use_ease": end.setting("handle_use_ease"),
        }
    entries |= {"rest": without_defaults(rest, DEFAULTS["bbone_shape"]), "pose": without_defaults(pose, rest)}
    return without_defaults(entries, DEFAULTS["bbone_end"])


def bbone_json(node: Node, layout: Layout, writer: ValueWriter) -> Json:
    entries = {"segments": node.bone.bone.bbone_segments, "use_scale_easing": node.bone.bone.use_scale_easing}
    ends = {end.side: _end(end, layout, writer) for end in ends_of(node)}
    return without_defaults(entries | ends, DEFAULTS["bbone"])


def binding_json(owner: Node, target: Node) -> Json:
    """What an Armature constraint's target adds where only Blender knows the owner's place along it."""
    if not (is_bbone(target) and has_curved_mapping(target)):
        return {}
    place = places_along(target, np.array([owner.bone.bone.head_local]))[0]
    return {"head_tail": float(place) / target.bone.bone.bbone_segments, "use_bbone_shape": True}


def segment_json(segment: Segment, layout: Layout) -> Json:
    target = {"bone": layout.names[segment.parent], "head_tail": segment.fraction, "use_bbone_shape": True}
    return {
        "name": layout.names[segment],
        "parent": target["bone"],
        "rest": frame_json(layout.rests[segment]),
        "length": short(segment.length),
        "constraints": [{"type": "BBONE_SEGMENT", "target": target}],
    }
