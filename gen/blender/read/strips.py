"""Finds meshes that an Array modifier repeats and a Curve modifier lays along a path."""

from dataclasses import dataclass
from typing import Any

from ..support.report import UnsupportedError
from .animation import Animation
from .nodes import Node
from .paths import Path, read_path
from .properties import Property

# They read nothing but the mesh, and leave each copy where it is.
_FINISHES = ("BEVEL", "EDGE_SPLIT", "SOLIDIFY", "SUBSURF", "TRIANGULATE", "WEIGHTED_NORMAL", "WELD")


@dataclass(frozen=True)
class Strip:
    node: Node
    path: Path
    array: Any  # the last Array modifier
    bend: Any  # the Curve modifier
    finishes: tuple[Any, ...]  # the other modifiers after `array`

    @property
    def shows_faces(self) -> bool:
        """Its links are the instances on its faces, and not its own copies."""
        return bool(self.node.object.instance_type == "FACES")


def _is_self_contained(modifier: Any) -> bool:
    if modifier.type == "ARRAY":
        return not (
            modifier.start_cap or modifier.end_cap or (modifier.use_object_offset and modifier.offset_object)
        )
    return modifier.type in _FINISHES or (modifier.type == "MIRROR" and not modifier.mirror_object)


def read_strip(node: Node, animation: Animation, animated: dict[Any, list[Property]]) -> Strip | None:
    """None for any other mesh, which the witness then judges as a whole."""
    own = node.object
    stack = [each for each in own.modifiers if each.show_viewport] if node.is_object("MESH") else []
    kinds = [each.type for each in stack]
    if kinds.count("CURVE") != 1 or "ARRAY" not in kinds or own.data.shape_keys or own.data in animated:
        return None
    bend, last_array = stack[kinds.index("CURVE")], len(kinds) - 1 - kinds[::-1].index("ARRAY")
    finishes = tuple(each for each in stack[last_array + 1 :] if each != bend)
    if not (
        bend.object
        and not bend.vertex_group
        and last_array < kinds.index("CURVE")
        and all(_is_self_contained(each) for each in stack if each != bend)
        and all(each.type in _FINISHES for each in finishes)
        and not (bend.object.data.use_stretch or bend.object.data.use_deform_bounds)
        and not any(prop.struct in stack for prop in animated.get(own, ()))
        and (own.instance_type == "NONE" or (own.instance_type == "FACES" and bend == stack[-1]))
    ):
        return None
    try:
        path = read_path(bend.object, animation)
        path.require_twist()
    except UnsupportedError:
        return None
    return Strip(node, path, stack[last_array], bend, finishes)
