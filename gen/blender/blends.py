"""Estimates Blender's own error in applying a constraint's influence.

Between two rotations less than about 1.6 degrees apart, Blender mixes the quaternions and does not normalise
the result. That distorts the bone by up to 1e-4 of its size. Generated code blends exactly.
Between two that are half a turn apart, rounding decides which way round it goes.
"""

import math

from .frames import Frame
from .poser import POSITION_TOLERANCE, Pose, Poser

_LONGEST_ARC = 0.032  # radians; Blender's 0.0283, with room for a rough measurement

_HALF_TURN_WITHIN = 2e-5  # radians


def _angle(first: Frame, second: Frame) -> float:
    def unit(frame: Frame, axis: int) -> list[float]:
        return [each / (math.hypot(*frame[axis]) or 1) for each in frame[axis]]

    gaps = [math.dist(unit(first, axis), unit(second, axis)) for axis in range(3)]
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
