"""What a driver can read besides a property: the frame, and measures of the pose."""

import re
from dataclasses import dataclass
from typing import Any

import bpy

from ..support.report import UnsupportedError, quoted
from .animation import Animation
from .nodes import GROUPS, Group, Node, Target, node_of
from .properties import Property

_COMPONENT_GROUPS: dict[str, Group] = {"LOC": "location", "ROT": "rotation", "SCALE": "scale"}
_MATRIX_SPACES = {"matrix_world": "WORLD_SPACE", "matrix": "POSE_SPACE", "matrix_basis": "TRANSFORM_SPACE"}
_FOLLOWING_MODIFIERS = ("ARMATURE", "HOOK", "LATTICE", "CURVE")
_ELEMENT = re.compile(r"(?:(?P<owner>.*)\.)?(?P<name>\w+)\[(?P<column>\d)\]\[(?P<row>\d)\]", re.DOTALL)


@dataclass(frozen=True)
class Time:
    """The scene's frame."""

    is_whole: bool = False


@dataclass(frozen=True)
class Measure:
    """A Transform Channel, Distance or Rotational Difference variable, or a number that a pose decides."""

    kind: str  # the map's key
    targets: tuple[Target, ...]
    spaces: tuple[str, ...]
    component: str | None = None
    rotation_mode: str | None = None
    formula: str | None = None  # over the target's matrix, whose column c and row r is `mcr`
    now: float = 0.0  # the formula's present value
    sized: Any = None  # the object whose geometry the formula holds the size of


Variable = Property | Measure | Time | float


def _node(target: Any, needs_bone: bool = False) -> Node:
    """Blender reads the object itself where the bone is missing, unless the variable needs it."""
    if not isinstance(target.id, bpy.types.Object):
        raise UnsupportedError("dead driver: the variable has no object; give it one, or delete it")
    bone = target.id.pose.bones.get(target.bone_target) if target.id.pose else None
    if needs_bone and target.id.pose and target.bone_target and not bone:
        raise UnsupportedError(
            f"dead driver: {quoted(target.id.name)} has no bone {quoted(target.bone_target)};"
            " choose another, or delete the variable"
        )
    return Node(target.id, bone)


def read_measure(variable: Any) -> Measure:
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
    node = _node(read, needs_bone=bpy.app.version >= (4, 0))
    target = Target(node, "driver", (_COMPONENT_GROUPS[prefix],), spaces[0] == "WORLD_SPACE", index)
    return Measure(
        "transform", (target,), spaces, read.transform_type, read.rotation_mode if prefix == "ROT" else None
    )


def _of_matrix(
    node: Node, space: str, formula: str, groups: tuple[Group, ...], now: float, sized: Any = None
) -> Measure:
    target = Target(node, "driver", groups, in_world=space != "TRANSFORM_SPACE")
    return Measure("transform", (target,), (space,), formula=formula, now=now, sized=sized)


def _axis_length(axis: int) -> str:
    return f"hypot(m{axis}0, m{axis}1, m{axis}2)"


def _check_still_geometry(holder: Any, path: str, animation: Animation) -> None:
    blocks = {holder.data, getattr(holder.data, "shape_keys", None)}
    shaping = [
        prop
        for prop in (*animation.drivers, *animation.tracks)
        if prop.struct.id_data in blocks
        or (prop.struct.id_data == holder and isinstance(prop.struct, bpy.types.Modifier))
    ]
    is_deformed = holder.pose or any(each.type in _FOLLOWING_MODIFIERS for each in holder.modifiers)
    if is_deformed or any(map(animation.changes, shaping)):
        raise UnsupportedError(
            f"it reads {path} of {quoted(holder.name)}, whose shape can change; measure between two bones or"
            " objects with a Distance variable"
        )


def _may_change_scale(node: Node, animation: Animation) -> bool:
    """Under a parent that is scaled unevenly, it changes with a turn too."""
    line = [node, *node.ancestors()]
    scales = [prop for each in line for prop in each.channels_in_use() if "scale" in prop.name]
    above = [getattr(each.struct, name, ()) for each in line[1:] for name in ("scale", "delta_scale")]
    is_uneven = any(len(set(map(abs, scale))) > 1 for scale in above)
    return (
        is_uneven or any(len(each.struct.constraints) for each in line) or any(map(animation.changes, scales))
    )


def _dimension(prop: Property, animation: Animation) -> Measure:
    """The size of the bounding box, times the scale in the world."""
    holder, axis = prop.struct, prop.index or 0
    _check_still_geometry(holder, "the dimensions", animation)
    if not _may_change_scale(Node(holder), animation):
        return Measure("transform", (), (), now=prop.number(), sized=holder)
    size = holder.bound_box[6][axis] - holder.bound_box[0][axis]
    return _of_matrix(
        Node(holder), "WORLD_SPACE", f"{size:.9g}*{_axis_length(axis)}", (), prop.number(), holder
    )


def computed_property(prop: Property, animation: Animation) -> Variable:
    """`prop` itself, unless Blender works it out from the frame or the pose."""
    node, name, at = node_of(prop.struct), None if prop.is_custom else prop.name, prop.index
    if prop.struct == animation.scene and name in ("frame_current", "frame_current_final", "frame_float"):
        return Time(is_whole=name == "frame_current")
    if isinstance(prop.struct, bpy.types.Constraint) and name in ("error_location", "error_rotation"):
        raise UnsupportedError(f"it reads {name}, which the solver leaves; use a Distance variable")
    if node and not node.bone and name == "dimensions":
        return _dimension(prop, animation)
    if not (node and node.bone and name in ("head", "tail", "length")):
        return prop
    formulas: dict[str | None, tuple[str, tuple[Group, ...]]] = {
        "head": (f"m3{at}", ("location",)),
        "tail": (f"m3{at} + {node.length:.9g}*m1{at}", GROUPS[:2]),
        "length": (f"{node.length:.9g}*{_axis_length(1)}", ()),
    }
    if name == "length" and not _may_change_scale(node, animation):
        return prop.number()
    return _of_matrix(node, "POSE_SPACE", *formulas[name], prop.number())


def matrix_element(block: Any, path: str, animation: Animation) -> Variable | None:
    """None unless the path is one, such as matrix_world[3][0]. Its first index is the column."""
    if not (match := _ELEMENT.fullmatch(path)):
        return None
    try:
        now = float(block.path_resolve(path))
    except (ValueError, TypeError):
        return None
    node = node_of(block.path_resolve(match["owner"]) if match["owner"] else block)
    name, column, row = match["name"], int(match["column"]), int(match["row"])
    if node and name == "bound_box":
        _check_still_geometry(node.object, "the bounding box", animation)
        return Measure("transform", (), (), now=now, sized=node.object)
    if not node or row == 3 or name == "matrix_parent_inverse":
        return now
    groups: tuple[Group, ...] = ("location",) if column == 3 else ("rotation",)
    if name == "matrix_channel":  # the pose matrix times the inverse of the rest matrix
        weights = node.bone.bone.matrix_local.inverted().col[column]
        terms = [f"{weight:.9g}*m{at}{row}" for at, weight in enumerate(weights) if weight]
        return _of_matrix(node, "POSE_SPACE", " + ".join(terms), groups, now)
    space = _MATRIX_SPACES.get("matrix_world" if name == "matrix_local" and not node.parent else name)
    if space is None:
        raise UnsupportedError(
            f"it reads {path}; read matrix_basis, or use a Transform Channel variable in Local Space"
        )
    return _of_matrix(node, space, f"m{column}{row}", groups, now)
