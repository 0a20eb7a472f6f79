"""Draws control values for test poses. Knows nothing of Blender's answers."""

import math
import random

from ..find.controls import Control
from ..read.nodes import group_of
from ..support.floats import single

# Where in its range a pose holds a control: 0 is the minimum, 1 the maximum. By the control's index.
Pins = dict[int, float]

_ENDS = (0.0, 1.0, -0.137, 1.137)
_SHAKE = 1e-5  # radians; what single precision loses over a long IK solve
_SMALLEST_SCALE = 0.05  # of the range's larger end; Blender cannot tell a rotation from a flattened matrix


def plan_ends(control_count: int, pose_count: int) -> list[Pins]:
    """Pins for each pose: every control is at and beyond both ends within about the first half."""
    rounds = min(control_count, max(1, pose_count // (2 * len(_ENDS))))
    plan: list[Pins] = [{} for _ in range(max(pose_count, len(_ENDS)))]
    for control in range(control_count):
        lap, turn = divmod(control, rounds)
        for at, share in enumerate(_ENDS):
            plan[turn * len(_ENDS) + (at + lap) % len(_ENDS)][control] = share
    return plan[:pose_count]


def _value_at(control: Control, share: float) -> float:
    low, high = control.range
    if control.kind == "bool":
        return float(share > 0.5)
    value = high if share == 1 else low + (high - low) * share
    if control.kind == "int":
        return float(math.floor(value) if share < 0 else math.ceil(value) if share > 1 else round(value))
    if control.prop and control.node and group_of(control.prop) == "scale":
        least = _SMALLEST_SCALE * max(abs(low), abs(high))
        sign = 1 if low >= 0 else -1 if high <= 0 else math.copysign(1, value)
        value = sign * max(sign * value, least)
    return single(value)


class Sampler:
    """Seeded. Every value is a single-precision float, as Blender's drivers read it."""

    def __init__(self, controls: list[Control], seed: int) -> None:
        self._controls = controls
        self._random = random.Random(seed).random  # the one method that is the same in every Python

    def draw(self, pins: Pins | None = None, reach: float = 1.0, farthest: float = math.inf) -> list[float]:
        """Values keep `reach` of their distance from the default, and less if the range passes `farthest`."""
        values = []
        for at, control in enumerate(self._controls):
            share = self._random()
            value = _value_at(control, pins.get(at, share) if pins else share)
            extent = max(abs(end - control.default) for end in control.range)
            factor = reach * min(1.0, farthest / extent) if extent else 1.0
            if factor < 1 and control.kind != "bool":
                value = control.default + (value - control.default) * factor
                value = single(value if control.kind == "float" else round(value))
            values.append(value)
        return values

    def nudges(self, values: list[float], count: int = 1) -> list[list[float]]:
        """The values moved by about `count` steps of a float, each in a random direction; then the other."""
        steps = []
        for control, value in zip(self._controls, values, strict=True):
            size = (
                max(abs(value), min(control.range[1] - control.range[0], 1.0))
                if control.kind == "float"
                else 0
            )
            steps.append(math.copysign(count * size * 2**-23, self._random() - 0.5))
        return [
            [single(value + sign * step) for value, step in zip(values, steps, strict=True)]
            for sign in (1, -1)
        ]

    def shake(self, count: int) -> list[float]:
        """Small random changes for rotation channels."""
        return [_SHAKE * (2 * self._random() - 1) for _ in range(count)]
