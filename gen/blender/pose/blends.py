"""Estimates Blender's own error in applying a constraint's influence.

Between two rotations less than about 1.6 degrees apart, Blender mixes the quaternions and does not normalise
the result. That distorts the bone by up to 1e-4 of its size. Generated code blends exactly.
Between two that are half a turn apart, rounding decides which way round it goes.
"""

import math

from ..support.frames import Frame, Vector, cross, dot, is_invertible, scaled
from .poser import POSITION_TOLERANCE, Pose, Poser

_LONGEST_ARC = 0.032  # radians; Blender's 0.0283, with room for a rough measurement

_HALF_TURN_WITHIN = 2e-5  # radians
_POLAR_STEPS = 6


def _rotation(frame: Frame) -> list[Vector]:
    """The axes of the rotation that Blender blends: that of the polar decomposition, by Newton's method."""
    axes = list(frame[:3])
    for _ in range(_POLAR_STEPS if is_invertible(frame) else 0):
        normals = [cross(axes[(at + 1) % 3], axes[(at + 2) % 3]) for at in range(3)]
        volume = dot(axes[0], normals[0])
        size = abs(volume) ** (1 / 3)
        axes = [_mean(scaled(axes[at], 1 / size), scaled(normals[at], size / volume)) for at in range(3)]
    return axes


def _mean(a: Vector, b: Vector) -> Vector:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2


def _angle(first: Frame, second: Frame) -> float:
    gaps = map(math.dist, _rotation(first), _rotation(second))
    return 2 * math.asin(min(math.hypot(*gaps) / math.sqrt(8), 1))


def _reach(poser: Poser, owner: int, pose: Pose, unblended: Pose) -> float:
    """How far from its owner a constraint moves anything."""
    return max(
        math.dist(frame[3], pose[owner][3]) + node.length * math.hypot(*frame[1])
        for node, frame, other in zip(poser.nodes, pose, unblended, strict=True)
        if frame != other
    )


def blend_error(poser: Poser, pose: Pose) -> float:
    """In tolerances, for the pose last evaluated."""
    worst = 0.0
    for owner, influence, share in [(owner, prop, prop.number()) for owner, prop in poser.influences]:
        if not 0 < share < 1:
            continue
        unblended = poser.with_zero(influence)
        arc = _angle(pose[owner], unblended[owner]) / share
        if abs(arc - math.pi) < _HALF_TURN_WITHIN:
            return math.inf
        if 0 < arc < _LONGEST_ARC:
            distortion = share * (1 - share) * arc**2 / 2
            worst = max(
                worst, distortion * max(_reach(poser, owner, pose, unblended), 1) / POSITION_TOLERANCE
            )
    return worst
