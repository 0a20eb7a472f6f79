"""Finds poses in which rounding decides how Blender applies a constraint's influence.

Blender blends two rotations less than about 1.6 degrees apart in another way than the rest, and between two
that are half a turn apart it may go either way round. Its own rounding there is too coarse for a nudge of
the controls to stir.
"""

import math

import numpy as np

from ..support.arrays import Array
from .poser import Poser
from .reader import Pose

# Arcs in radians, each with how near to it rounding decides.
_BRINKS = ((2 * math.acos(1 - 1e-4), 6e-5), (math.pi, 2e-5))
_ROUGH = 1e-3  # radians; a first measurement is off by less


def _rotation(frame: Array) -> Array:
    """The one that Blender blends: that of the polar decomposition."""
    left, _, right = np.linalg.svd(np.nan_to_num(frame[:3, :3]))
    return left @ right


def _angle(first: Array, second: Array) -> float:
    return 2 * math.asin(min(np.linalg.norm(_rotation(first) - _rotation(second)) / math.sqrt(8), 1))


def is_on_a_brink(poser: Poser, pose: Pose) -> bool:
    """Of the pose last evaluated."""
    for owner, influence, share in [(owner, prop, prop.number()) for owner, prop in poser.influences]:
        if not 0 < share < 1:
            continue
        start = poser.with_values({influence: 0.0})[owner]
        for arc, width in _BRINKS:
            is_near = abs(_angle(start, pose[owner]) - share * arc) < _ROUGH
            if is_near and abs(_angle(start, poser.with_values({influence: 1.0})[owner]) - arc) < width:
                return True
    return False
