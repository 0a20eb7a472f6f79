"""Affine frames in double precision. `mathutils` is single precision, too coarse for inverses."""

import math
from typing import Any

from .floats import short

Vector = tuple[float, float, float]
Frame = tuple[Vector, Vector, Vector, Vector]  # the columns x, y, z and origin

IDENTITY: Frame = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0), (0.0, 0.0, 0.0))


def from_matrix(matrix: Any) -> Frame:
    x, y, z, origin = (column[:3] for column in matrix.col)
    return x, y, z, origin


def from_array(matrix: Any) -> Frame:
    """Of a NumPy matrix."""
    x, y, z, origin = map(tuple, matrix[:3].T.tolist())
    return x, y, z, origin


def translation(origin: Vector) -> Frame:
    return IDENTITY[0], IDENTITY[1], IDENTITY[2], origin


def uniform_scale(factor: float) -> Frame:
    return (factor, 0.0, 0.0), (0.0, factor, 0.0), (0.0, 0.0, factor), IDENTITY[3]


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def scaled(v: Vector, factor: float) -> Vector:
    return v[0] * factor, v[1] * factor, v[2] * factor


def turn(frame: Frame, v: Vector) -> Vector:
    x, y, z, _ = frame
    return (
        x[0] * v[0] + y[0] * v[1] + z[0] * v[2],
        x[1] * v[0] + y[1] * v[1] + z[1] * v[2],
        x[2] * v[0] + y[2] * v[1] + z[2] * v[2],
    )


def carry(frame: Frame, point: Vector) -> Vector:
    turned, origin = turn(frame, point), frame[3]
    return turned[0] + origin[0], turned[1] + origin[1], turned[2] + origin[2]


def product(a: Frame, b: Frame) -> Frame:
    """`b` applies first."""
    return turn(a, b[0]), turn(a, b[1]), turn(a, b[2]), carry(a, b[3])


def determinant(frame: Frame) -> float:
    return dot(frame[0], cross(frame[1], frame[2]))


def is_finite(frame: Frame) -> bool:
    return math.isfinite(sum(map(sum, frame)))


def is_invertible(frame: Frame) -> bool:
    lengths = [math.hypot(*axis) for axis in frame[:3]]
    return is_finite(frame) and min(lengths) > 1e-9 and abs(determinant(frame)) > 1e-6 * math.prod(lengths)


def inverse(frame: Frame) -> Frame:
    x, y, z, origin = frame
    factor = 1 / determinant(frame)
    a, b, c = (scaled(row, factor) for row in (cross(y, z), cross(z, x), cross(x, y)))
    back = (-dot(a, origin), -dot(b, origin), -dot(c, origin))
    return (a[0], b[0], c[0]), (a[1], b[1], c[1]), (a[2], b[2], c[2]), back


def frame_json(frame: Frame) -> dict[str, list[float]]:
    columns = (("origin", 3), ("x", 0), ("y", 1), ("z", 2))
    return {key: [short(n) for n in frame[at]] for key, at in columns if frame[at] != IDENTITY[at]}


def from_json(entry: dict[str, list[float]]) -> Frame:
    x, y, z, origin = ((*entry.get(key, IDENTITY[at]),) for at, key in enumerate(("x", "y", "z", "origin")))
    return (x[0], x[1], x[2]), (y[0], y[1], y[2]), (z[0], z[1], z[2]), (origin[0], origin[1], origin[2])
