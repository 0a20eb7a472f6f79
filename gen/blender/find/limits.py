"""What a node's Limit constraints say about how it is meant to move."""

import math
from typing import Any

from ..read.constraints import Constraint
from ..read.nodes import Group, Node
from ..read.properties import Property
from .choices import Range

_LIMITED_GROUPS: dict[str, Group] = {
    "LIMIT_LOCATION": "location",
    "LIMIT_ROTATION": "rotation",
    "LIMIT_SCALE": "scale",
}
_WIDEST_HALF_ANGLE = 1.3  # radians; the tangent runs away beyond it


def _bounds(constraint: Constraint, axis: str) -> Range:
    """Infinite on a side without a limit."""
    struct = constraint.struct
    flags = ("use_limit_", "use_limit_") if struct.type == "LIMIT_ROTATION" else ("use_min_", "use_max_")
    low = getattr(struct, "min_" + axis) if getattr(struct, flags[0] + axis) else -math.inf
    high = getattr(struct, "max_" + axis) if getattr(struct, flags[1] + axis) else math.inf
    return low, high


def _ik_bounds(bone: Any, axis: str) -> Range | None:
    is_limited = getattr(bone, "use_ik_limit_" + axis)
    return (getattr(bone, "ik_min_" + axis), getattr(bone, "ik_max_" + axis)) if is_limited else None


def _is_in_channel_space(constraint: Constraint) -> bool:
    owner = constraint.owner
    return constraint.struct.owner_space == "LOCAL" or not (owner.bone or owner.parent)


def limited_axes(constraint: Constraint) -> list[tuple[Group, int | None]]:
    """The axes that a Limit constraint leaves to be posed; None for all of a group."""
    if constraint.struct.type == "LIMIT_DISTANCE":
        return [("location", None)]
    group = _LIMITED_GROUPS.get(constraint.struct.type)
    if group is None:
        return []
    widths = [high - low for low, high in (_bounds(constraint, axis) for axis in "xyz")]
    limited = [at for at, axis in enumerate("xyz") if _bounds(constraint, axis) != (-math.inf, math.inf)]
    pinned = [at for at in limited if widths[at] < 1e-6]
    # Pinning two axes is how a free hinge or slide is made, so there the unlimited axes count too.
    free = [at for at in (range(3) if pinned else limited) if at not in pinned]
    if free and not _is_in_channel_space(constraint):
        return [(group, None)]
    return [(group, at) for at in free]


def channel_bounds(node: Node, constraints: list[Constraint], prop: Property) -> Range:
    """The limits on one channel, in its own unit."""
    low, high = -math.inf, math.inf
    is_quaternion = prop.name == "rotation_quaternion"
    index = (prop.index or 0) - is_quaternion
    for constraint in filter(_is_in_channel_space, constraints):
        group = _LIMITED_GROUPS.get(constraint.struct.type)
        if (
            group
            and prop.name == node.channel_name(group)
            and prop.name != "rotation_axis_angle"
            and index >= 0
        ):
            bounds = _bounds(constraint, "xyz"[index])
            low, high = max(low, bounds[0]), min(high, bounds[1])
    if (
        node.bone
        and prop.name in ("rotation_euler", "rotation_quaternion")
        and index >= 0
        and math.isinf(high - low)
    ):
        low, high = _ik_bounds(node.bone, "xyz"[index]) or (low, high)
    if is_quaternion and math.isfinite(high - low):
        low, high = (
            math.tan(min(max(end / 2, -_WIDEST_HALF_ANGLE), _WIDEST_HALF_ANGLE)) for end in (low, high)
        )
    return (low, high) if high - low > 1e-6 else (-math.inf, math.inf)
