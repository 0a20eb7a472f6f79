"""Writes poses as the map holds them: each bone's deformation, pose · rest⁻¹."""

import numpy as np

from ..find.layout import Layout
from ..support.arrays import Array, axes, carry, lengths, stack
from ..support.jsontext import Json
from .poser import Poser
from .poses import Sample

_NOISE = 4e-6  # of Blender's floats, in the products of a rotation's axes


def _are_rotations(matrices: Array) -> Array:
    faults = axes(matrices) @ matrices[:, :3, :3] - np.eye(3)
    return (abs(faults).max(axis=(1, 2)) < _NOISE) & (np.linalg.det(matrices[:, :3, :3]) > 0)


def _quaternions(rotations: Array) -> Array:
    """x, y, z, w, with w >= 0."""
    x, y, z = axes(rotations).transpose(1, 2, 0)
    # Each row is the quaternion times four of one component. The largest component is the best conditioned.
    rows = np.array(
        [
            (1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]),
            (x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]),
            (x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]),
            (y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]),
        ]
    ).transpose(2, 0, 1)
    best = rows[np.arange(len(rows)), rows.diagonal(axis1=1, axis2=2).argmax(axis=1)]
    return best / np.copysign(lengths(best), best[:, 3])[:, None]


def _numbers(deformations: Array, heads: Array) -> list[list[float]]:
    """Seven for each that is rigid, else twelve. Dropping float noise does not move `heads`."""
    quaternions = _quaternions(deformations)
    once = 2 * np.cross(quaternions[:, :3], heads)
    shifts = carry(deformations, heads) - (
        heads + quaternions[:, 3:] * once + np.cross(quaternions[:, :3], once)
    )
    # Adding 0 turns -0 into 0.
    numbers: list[list[float]] = (np.hstack([quaternions.round(8), shifts.round(7)]) + 0.0).tolist()
    for at in np.flatnonzero(~_are_rotations(deformations)):
        numbers[at] = (deformations[at, :3].round(8).ravel() + 0.0).tolist()
    return numbers


def poses_json(
    samples: list[Sample],
    poser: Poser,
    layout: Layout,
    readings: dict[Sample, Json],
    heights: dict[Sample, Json],
) -> list[Json]:
    names = [layout.names[part] for part in poser.reader.parts]
    rests = stack(layout.rests[part] for part in poser.reader.parts)
    from_rests = np.linalg.inv(rests)
    return [
        {
            "controls": {
                each.name: n
                for each, n in zip(poser.controls, sample.values, strict=True)
                if n != each.default
            }
            | heights[sample],
            "bones": dict(zip(names, _numbers(sample.pose @ from_rests, rests[:, :3, 3]), strict=True)),
        }
        | ({"outputs": readings[sample]} if readings.get(sample) else {})
        for sample in samples
        if np.isfinite(sample.pose).all()
    ]
