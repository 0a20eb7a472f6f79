"""Words for what the witness saw. The witness does not know why, so these name what the object has."""

from typing import Any

import bpy

from ..read.contents import armatures_of
from ..read.nodes import Node
from ..support.report import listed
from .eye import Sight
from .judge import Miss
from .modifiers import FINISHES

_REMEDY = "and parent it to a bone, or skin it with a plain Armature modifier"


def _modifier_name(modifier: Any) -> str:
    return str(bpy.types.Modifier.bl_rna.properties["type"].enum_items[modifier.type].name)


def _skin_cause(mesh: Any) -> str:
    modifiers = [each for each in mesh.modifiers if each.type == "ARMATURE"]
    if any(each.use_bone_envelopes or each.use_deform_preserve_volume for each in modifiers):
        return "its Armature modifier is no plain skinning; use Vertex Groups alone, without Preserve Volume"
    return (
        "it does not follow its bones as a plain skin would; parent it to the armature object, give it no"
        " motion of its own, and leave out none of its bones"
    )


def _has_changing_key(source: Any) -> bool:
    keys = getattr(source.data, "shape_keys", None)
    if not (data := keys and keys.animation_data):
        return False
    muted = tuple(block.path_from_id("value") for block in keys.key_blocks if block.mute)
    return bool(data.action or data.nla_tracks or any(each.data_path not in muted for each in data.drivers))


def _shape_cause(source: Any) -> str:
    names = [_modifier_name(each) for each in source.modifiers if each.type not in (*FINISHES, "ARMATURE")]
    names += ["Lattice"] if source.parent_type == "LATTICE" else []
    if _has_changing_key(source):
        return (
            "a shape key reshapes it that no output can carry; remove that key's driver or keys, or on a"
            " mesh that cuts no other, drive its value from a control"
        )
    if not names and armatures_of(source):
        return _skin_cause(source)
    names = names or list(map(_modifier_name, source.modifiers))
    if not names:
        return f"a driven or keyed setting reshapes it, which no bone can carry; remove that, {_REMEDY}"
    modifiers = f"its modifiers ({listed(sorted(set(names)))})"
    return f"{modifiers} reshape it, which no bone can carry; apply or remove them, {_REMEDY}"


def _frame_cause(node: Node) -> str:
    if node.has_vertex_parent:
        return "its vertex parent moves otherwise than bones would carry it; parent it to a bone"
    if node.parent and node.parent.is_path:
        return "it follows the path of its parent; turn off that curve's Path Animation"
    return (
        "Blender moves it in a way that the map does not hold; move it with parents, constraints or drivers"
    )


def cause_of(sight: Sight, miss: Miss, is_in_collection: bool) -> str:
    if miss is Miss.SHAPE:
        return _shape_cause(sight.source)
    if miss is Miss.INSTANCES or (sight.is_instance and not is_in_collection):
        return "its instances move, or come and go, which no bone can carry; make them real, and parent them"
    return _frame_cause(Node(sight.source))
