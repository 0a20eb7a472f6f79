"""Checks that a Shrinkwrap constraint drops its owner on still ground, which a program can stand in for."""

from typing import Any

from ..support.report import UnsupportedError, quoted
from .animation import Animation
from .nodes import Node
from .properties import Property


def _mover(ground: Any, animation: Animation) -> Node | None:
    """What may move or reshape it."""
    changing = {prop.struct.id_data for prop in (*animation.drivers, *animation.tracks) if _is_motion(prop)}
    if not changing.isdisjoint((ground.data, ground.data.shape_keys)):
        return Node(ground)
    deformers = [Node(each.object) for each in ground.modifiers if getattr(each, "object", None)]
    for node in (each for own in (Node(ground), *deformers) for each in (own, *own.ancestors())):
        is_skin = node in deformers and node.object.pose
        if node.bone or is_skin or node.object in changing or len(node.object.constraints):
            return node
    return None


def _is_motion(prop: Property) -> bool:
    return not prop.is_custom and not prop.name.startswith(("hide_", "color"))


def check_ground(struct: Any, animation: Animation) -> None:
    """Raises UnsupportedError otherwise."""
    name = quoted(struct.target.name)
    if struct.shrinkwrap_type != "PROJECT":
        raise UnsupportedError(
            f"Shrinkwrap looks for the nearest point of {name}, which needs the mesh itself;"
            " set its Mode to Project, and the ground's height becomes a control"
        )
    if mover := _mover(struct.target, animation):
        through = "" if mover.object == struct.target else f" with {quoted(mover.name)}"
        raise UnsupportedError(
            f"Shrinkwrap projects onto {name}, which can move{through}, and only still ground becomes a"
            " control; let it stand still, or get the motion from a driver or a Floor constraint"
        )
    if animation.changes(Property(struct, "project_limit")):
        raise UnsupportedError(
            "the Distance of Shrinkwrap's projection cannot change; remove its driver or keys"
        )
