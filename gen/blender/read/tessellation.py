"""Has Blender show the points that it follows on a curve, in a scene apart.

Python cannot read them. A thin ribbon extruded along the curve shows where they are, and a follower that is
sent to each shows its twist and radius.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import product
from typing import Any

import bpy
import numpy as np

from ..support.arrays import Array, lengths, read_points
from ..support.report import UnsupportedError
from .paths import BEZIER_PARTS

_RIBBON = {
    "bevel_mode": "ROUND",
    "bevel_depth": 0,
    "bevel_object": None,
    "taper_object": None,
    "offset": 0,
    "extrude": 1e-3,
    "bevel_factor_start": 0,
    "bevel_factor_end": 1,
    "use_fill_caps": False,
    "use_path": True,
}
_SAME_PLACE = 1e-4  # of the path's length


def _roll(first: Any, second: Any) -> float:
    """From one rotation to another that has the same Z."""
    between = first.inverted() @ second
    return math.remainder(2 * math.atan2(between.z, between.w), math.tau)


class Tessellation:
    """Of the first spline, without the object's modifiers and in its own space."""

    def __init__(self, data: Any, cleanup: ExitStack) -> None:
        self._cleanup = cleanup
        self._scene = bpy.data.scenes.new("rigc probe")
        cleanup.callback(bpy.data.scenes.remove, self._scene)
        self._whole, self._first = self._ribbon(data), self._ribbon(data)
        for spline in list(self._first.data.splines)[1:]:
            self._first.data.splines.remove(spline)
        self._is_closed = data.splines[0].use_cyclic_u

    def _add(self, data: Any) -> Any:
        added = bpy.data.objects.new("rigc probe", data)
        self._cleanup.callback(bpy.data.objects.remove, added)
        self._scene.collection.objects.link(added)
        return added

    def _ribbon(self, original: Any) -> Any:
        data = original.copy()
        self._cleanup.callback(bpy.data.curves.remove, data)
        data.animation_data_clear()
        for name, value in (_RIBBON | {"fill_mode": "NONE" if data.dimensions == "2D" else "FULL"}).items():
            setattr(data, name, value)
        return self._add(data)

    def _evaluated(self, thing: Any) -> Any:
        layer = self._scene.view_layers[0]
        layer.update()
        return thing.evaluated_get(layer.depsgraph)

    def _points(self) -> Array:
        mesh = self._evaluated(self._first).to_mesh()
        return (read_points(mesh) if mesh else np.zeros(0)).reshape(-1, 2, 3).mean(axis=1)

    def _visit(self, fractions: Iterable[float], **settings: Any) -> list[Any]:
        """A follower's matrix at each of these shares of the path's length."""
        probe = self._add(None)
        follow = probe.constraints.new("FOLLOW_PATH")
        for name, value in {"target": self._whole, "use_fixed_location": True, **settings}.items():
            setattr(follow, name, value)
        matrices = []
        for fraction in fractions:
            follow.offset_factor = fraction
            matrices.append(self._evaluated(probe).matrix_world.copy())
        return matrices

    def knots(self) -> tuple[Array, list[Any], list[float]]:
        """The points, the rotation at each that takes Z along the path, and the radii."""
        drawn = self._points()
        # A closed 2D spline runs the other way if it is a hole in another.
        for points in (drawn, drawn[::-1]) if np.diff(drawn, axis=0).any() else ():
            steps = lengths(np.diff(points, axis=0, append=points[:1] if self._is_closed else points[-1:]))
            fractions = (np.cumsum(steps) - steps) / steps.sum()
            sized = self._visit(fractions, use_curve_radius=True)
            gaps = lengths(np.array([each.translation[:] for each in sized]) - points)
            if gaps.max() < _SAME_PLACE * steps.sum():
                turned = self._visit(
                    fractions, use_curve_follow=True, forward_axis="FORWARD_Z", up_axis="UP_Y"
                )
                return points, [each.to_quaternion() for each in turned], [each[0][0] for each in sized]
        raise UnsupportedError("its first spline gives no path; draw one with points that lie apart")

    def tilts(self) -> list[float]:
        """The angle about the path by which its tilt turns each point."""
        spline = self._whole.data.splines[0]
        points = spline.bezier_points or spline.points
        tilts = [point.tilt for point in points]
        if not any(tilts):
            return [0.0] * len(self._points())
        _, tilted, _ = self.knots()
        points.foreach_set("tilt", [0.0] * len(points))
        self._whole.data.update_tag()
        _, plain, _ = self.knots()
        points.foreach_set("tilt", tilts)
        self._whole.data.update_tag()
        return [_roll(a, b) for a, b in zip(plain, tilted, strict=True)]

    def weights(self) -> Array:
        """A row for each point, with its share of each control point, found by pulling at those in turn."""
        rest, columns = self._points(), []
        pull = max(abs(rest).max(), np.ptp(rest, axis=0).max())
        spline = self._first.data.splines[0]
        points = spline.bezier_points or spline.points
        for at, name in product(range(len(points)), BEZIER_PARTS if spline.bezier_points else ("co",)):
            places = np.array([getattr(point, name)[:] for point in points], np.float32)
            pulled = places.copy()
            pulled[at, 0] += pull
            points.foreach_set(name, pulled.ravel())  # setting one point would move automatic handles too
            self._first.data.update_tag()
            moved = self._points()
            points.foreach_set(name, places.ravel())
            self._first.data.update_tag()
            if moved.shape != rest.shape:
                raise UnsupportedError("two of its points lie in one place; move them apart")
            columns.append((moved - rest)[:, 0] / pull)
        return np.array(columns).T


@contextmanager
def tessellation(data: Any) -> Iterator[Tessellation]:
    with ExitStack() as cleanup:
        yield Tessellation(data, cleanup)


@cache
def closes_minimum_twist() -> bool:
    """Whether this Blender spreads out the twist that a closed curve gathers. 3.4 leaves it."""
    data = bpy.data.curves.new("rigc probe", "CURVE")
    try:
        data.dimensions, spline = "3D", data.splines.new("POLY")
        spline.points.add(2)
        spline.points.foreach_set("co", (0, 0, 0, 1, 2, 0, 1, 1, 0, 1, 2, 1))
        spline.use_cyclic_u = True
        with tessellation(data) as measured:
            return bool(abs(measured.knots()[1][0].to_matrix()[2][0]) > 0.01)
    finally:
        bpy.data.curves.remove(data)
