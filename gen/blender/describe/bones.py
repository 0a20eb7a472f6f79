"""Writes the map's bones, with their constraints, and what rides on them."""

from typing import Any

from ..find.instances import Copy, Part, instance_offset, source_of
from ..find.layout import Layout
from ..read.constraints import Constraint
from ..read.contents import view_layer_of
from ..read.nodes import Node
from ..read.survey import Survey
from ..support import frames
from ..support.floats import short
from ..support.frames import frame_json
from ..support.jsontext import Json, without_defaults
from ..support.rules import CHANNEL_DEFAULTS, DEFAULTS
from .bbones import bbone_json, binding_json, segment_json
from .paths import bound_box, link_json
from .values import ValueWriter

_BONE_DEFAULTS: Json = DEFAULTS["bone"] | CHANNEL_DEFAULTS


def _setting(constraint: Constraint, name: str, writer: ValueWriter) -> Any:
    prop = constraint.settings[name]
    if prop.rna.subtype == "MATRIX":
        return frame_json(frames.from_matrix(prop.get()))
    return writer.value(prop) if prop.rna.type == "FLOAT" else prop.get()


def _influence(constraint: Constraint, writer: ValueWriter) -> Any:
    """A constraint that is switched off has no influence."""
    influence = _setting(constraint, "influence", writer)
    for switch in constraint.switches:
        text = "0 if mute else influence" if switch.name == "mute" else "influence if enabled else 0"
        influence = {
            "expression": text,
            "variables": {switch.name: writer.value(switch), "influence": influence},
        }
    return influence


def _target(constraint: Constraint, node: Node, writer: ValueWriter) -> Json:
    """The main one, or another of an Armature constraint's."""
    if constraint.struct.type == "ARMATURE":
        return writer.target(node) | binding_json(constraint.owner, node)
    return writer.target(node) | ({"use_bbone_shape": True} if node in constraint.bbones else {})


def _constraint(constraint: Constraint, survey: Survey, layout: Layout, writer: ValueWriter) -> Json:
    struct = constraint.struct
    entries: Json = {"type": struct.type, "name": struct.name}
    entries |= {key: writer.target(target.node) for key, target in constraint.targets.items()}
    if "target" in entries:
        entries["target"] = _target(constraint, constraint.targets["target"].node, writer)
    entries |= {
        key: writer.vertices.group(constraint.owner, each) for key, each in constraint.vertices.items()
    }
    if constraint.path:
        entries["path"] = layout.names[constraint.path.curve]
    if struct.type == "CLAMP_TO":
        entries["bound_box"] = bound_box(struct.target, view_layer_of(survey.scene).depsgraph)
    if "head_tail" in constraint.settings and (head_tail := _setting(constraint, "head_tail", writer)):
        entries["target"]["head_tail"] = head_tail
    # Blender takes a custom space without an object for the world.
    has_space = "space_target" in entries
    entries |= {key: space for key, space in constraint.spaces().items() if space != "CUSTOM" or has_space}
    entries["influence"] = _influence(constraint, writer)
    entries |= {
        name: _setting(constraint, name, writer)
        for name in constraint.row.settings
        if name in constraint.settings
    }
    entries |= constraint.fixed
    entries["other_targets"] = [
        {"target": _target(constraint, target.node, writer), "weight": writer.value(weight)}
        for target, weight in constraint.others
    ]
    defaults = {"name": struct.type, "owner_space": "WORLD", "target_space": "WORLD", "influence": 1}
    return without_defaults(entries, defaults | constraint.row.settings)


def _ik_joint(bone: Any) -> Json:
    def by_axis(name: str) -> list[Any]:
        return [getattr(bone, f"{name}_{axis}") for axis in "xyz"]

    limits = zip(by_axis("use_ik_limit"), by_axis("ik_min"), by_axis("ik_max"), strict=True)
    entries = {
        "lock": by_axis("lock_ik"),
        "limits": [[short(low), short(high)] if used else None for used, low, high in limits],
        "stiffness": [short(each) for each in by_axis("ik_stiffness")],
        "stretch": short(bone.ik_stretch),
    }
    return without_defaults(entries, DEFAULTS["ik"])


def _placement(node: Node, layout: Layout) -> Json:
    parent = layout.parent(node)
    entries: Json = {
        "name": layout.names[node],
        "blender_name": None if layout.is_only_instanced(node) else node.name,
        "kind": "bone" if node.bone else "object",
    }
    if node.bone:
        bone = node.bone.bone
        entries["armature"] = None if layout.space.armature else layout.names[Node(node.object)]
        entries["parent"] = layout.names[parent] if parent else None
        entries |= {"rest": frame_json(layout.rests[node]), "length": short(node.length)}
        flags = ("use_connect", "use_inherit_rotation", "use_local_location", "inherit_scale")
        return entries | {name: getattr(bone, name) for name in flags}
    return entries | {
        "parent": layout.names[parent] if parent else None,
        "parent_is_rig": parent != node.parent,
        "use_relative_parent": bool(parent and parent.bone and parent.bone.bone.use_relative_parent),
        "parent_offset": frame_json(node.parent_offset()),
        "rest": frame_json(layout.rests[node]),
    }


def _channels(node: Node, writer: ValueWriter) -> Json:
    """A rotation of another mode than the node's is written only if something sets it."""
    wanted = {"location", *node.channel_names_in_use()}
    return {
        name: [writer.value(prop) for prop in node.channel(name)]
        for name in node.channel_names()
        if name in wanted or not all(map(writer.is_constant, node.channel(name)))
    }


def _copy(copy: Copy, layout: Layout, is_seen: bool) -> Json:
    """It stands to its instancer as its source stands to the world."""
    follow = {
        "type": "COPY_TRANSFORMS",
        "target": {"bone": layout.names[copy.source]},
        "mix_mode": "AFTER_FULL",
    }
    entries = {
        "name": layout.names[copy],
        "blender_name": copy.source.name,
        "kind": "object",
        "parent": layout.names[copy.instancer],
        "parent_offset": frame_json(instance_offset(Node(copy.way[-1]))),
        "rest": frame_json(layout.rests[copy]),
        "length": short(copy.length),
        "is_unseen": None if is_seen else True,
        "constraints": [follow],
    }
    return without_defaults(entries, DEFAULTS["object"] | {"blender_name": entries["name"]})


def _seen(layout: Layout) -> set[Part]:
    """The map's bones that an engine's copy of the machine has a use for. A skin needs only its bones."""

    def is_drawn(part: Part) -> bool:
        node = source_of(part)
        is_source = part == node and layout.is_only_instanced(node)
        return not is_source and bool(node.bone or (node.has_shape and not node.skin))

    carriers = {seat.bone for part, seat in layout.seats.items() if is_drawn(part)}
    return carriers.union(filter(is_drawn, (*layout.bones, *layout.copies)))


def bones_json(survey: Survey, layout: Layout, writer: ValueWriter) -> list[Json]:
    in_chains = {
        bone
        for node in layout.bones
        for constraint in survey[node].constraints
        for bone in constraint.chain()
    }
    bbones = {bbone for node in layout.bones for bbone in survey[node].bbones}
    bones, seen = [], _seen(layout)
    for node in layout.bones:
        entries = (
            _placement(node, layout) | {"rotation_mode": node.struct.rotation_mode} | _channels(node, writer)
        )
        entries["is_unseen"] = None if node in seen else True
        entries["ik"] = _ik_joint(node.bone) if node in in_chains else None
        entries["bbone"] = bbone_json(node, layout, writer) if node in bbones else None
        if vertices := survey[node].vertex_parent:
            entries["parent_vertices"] = writer.vertices.parent(node, vertices)
        entries["constraints"] = [
            _constraint(constraint, survey, layout, writer) for constraint in survey[node].constraints
        ]
        bones.append(without_defaults(entries, _BONE_DEFAULTS | {"blender_name": entries["name"]}))
    bones += [segment_json(segment, layout) for segment in layout.segments]
    bones += [_copy(copy, layout, copy in seen) for copy in layout.copies]
    return bones + [link_json(link, layout, writer) for link in layout.links]


def seats_json(layout: Layout) -> Json:
    """An Empty is a socket, and anything else a rider."""
    lists: Json = {"riders": [], "sockets": []}
    for part, seat in layout.seats.items():
        node = source_of(part)
        entries = {"name": layout.names[part], "bone": layout.names[seat.bone], "rest": frame_json(seat.rest)}
        entries = without_defaults(entries | {"blender_name": node.name}, {"blender_name": entries["name"]})
        lists["sockets" if node.is_object("EMPTY") else "riders"].append(entries)
    return lists
