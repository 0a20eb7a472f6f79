"""Draws control values for test poses. Knows nothing of Blender's answers.

A control's values follow from the seed and its name alone, so that an edit elsewhere in the rig leaves them.
"""

import hashlib
import math

import numpy as np

from ..find.controls import Control
from ..read.nodes import group_of
from ..support.arrays import Array

_ENDS = np.array([0.0, 1.0, -0.137, 1.137])  # shares of a range: at and beyond both ends
_STRIDE = 1e-6  # metres or radians: enough to change the rounding of a whole frame
_SMALLEST_SCALE = 0.05  # of the range's larger end; Blender cannot tell a rotation from a flattened matrix


def _keys(names: list[str]) -> Array:
    digests = [hashlib.sha256(name.encode(errors="replace")).digest()[:8] for name in names]
    return np.frombuffer(b"".join(digests), dtype="<u8")


def _shares(keys: Array, *occasion: object) -> Array:
    """A number from 0 to 1 for each key. This is the SplitMix64 mixer, the same in every NumPy."""
    mixed = keys + _keys([repr(occasion)])
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return (mixed >> np.uint64(11)) * 2.0**-53


def shake(count: int, *occasion: object) -> Array:
    """Numbers from -1 to 1."""
    return 2 * _shares(_keys([str(at) for at in range(count)]), *occasion) - 1


def _single(values: Array) -> list[float]:
    largest = np.finfo(np.float32).max
    return list(np.clip(values, -largest, largest).astype(np.float32).tolist())


class Sampler:
    """Of `count` poses. Every value is a single-precision float, as Blender's drivers read it."""

    def __init__(self, controls: list[Control], seed: int | str, count: int) -> None:
        self._keys = _keys([f"{seed}/{control.name}" for control in controls])
        self._low, self._high = np.array([control.range for control in controls], float).reshape(-1, 2).T
        self._default = np.array([control.default for control in controls], float)
        self._is_int, self._is_bool = (
            np.array([control.kind == kind for control in controls], bool) for kind in ("int", "bool")
        )
        self._is_scale = np.array(
            [bool(each.prop and each.node and group_of(each.prop) == "scale") for each in controls], bool
        )
        per_unit = np.array([math.degrees(1) if control.unit == "deg" else 1 for control in controls])
        self._strides = np.minimum(_STRIDE * per_unit, 1e-3 * (self._high - self._low))
        self._strides *= ~(self._is_int | self._is_bool)
        # Each control visits its ends in one round of poses, and the rounds fill about the first half.
        self._round = (_shares(self._keys, "round") * max(1, count // (2 * len(_ENDS)))).astype(int)
        self._first_end = (_shares(self._keys, "end") * len(_ENDS)).astype(int)

    def _values_at(self, shares: Array) -> Array:
        low, high = self._low, self._high
        values = np.where(shares == 1, high, low + (high - low) * shares)
        whole = np.where(
            shares < 0, np.floor(values), np.where(shares > 1, np.ceil(values), np.round(values))
        )
        least = _SMALLEST_SCALE * np.maximum(abs(low), abs(high))
        sign = np.where(low >= 0, 1, np.where(high <= 0, -1, np.copysign(1, values)))
        kinds = [self._is_bool, self._is_int, self._is_scale]
        return np.select(kinds, [shares > 0.5, whole, sign * np.maximum(sign * values, least)], values)

    def draw(
        self, pose: int, attempt: int = 0, reach: float = 1.0, farthest: float = math.inf
    ) -> list[float]:
        """Values keep `reach` of their distance from the default, and less if the range passes `farthest`."""
        turn, step = divmod(pose, len(_ENDS))
        ends = _ENDS[(self._first_end + step) % len(_ENDS)]
        values = self._values_at(np.where(self._round == turn, ends, _shares(self._keys, pose, attempt)))
        extent = np.maximum(
            np.maximum(abs(self._low - self._default), abs(self._high - self._default)), 1e-30
        )
        factor = reach * np.minimum(1.0, farthest / extent)
        nearer = self._default + (values - self._default) * factor
        nearer = np.where(self._is_int, np.round(nearer), nearer)
        return _single(np.where((factor < 1) & ~self._is_bool, nearer, values))

    def nudges(self, values: list[float], count: int = 1) -> list[list[float]]:
        """The values moved by about `count` steps of a float, each in its own direction; then the other."""
        start = np.array(values)
        sizes = np.maximum(abs(start), np.minimum(self._high - self._low, 1.0)) * ~(
            self._is_int | self._is_bool
        )
        steps = np.copysign(count * sizes * 2**-23, _shares(self._keys, "nudge", count) - 0.5)
        return [_single(start + steps), _single(start - steps)]

    def strides(self, values: list[float], count: int = 1) -> list[list[float]]:
        """Like `nudges`, but far enough to be felt by a control whose own range is small."""
        steps = self._strides * (1 + _shares(self._keys, "stride", count))
        return [_single(values + steps), _single(values - steps)]
