"""The machine's size, which tells whether its unit needs asking for."""

import math
from collections.abc import Iterable

from ..read.contents import Contents
from ..support import frames
from ..support.frames import Vector
from ..support.report import Report
from .instances import Part, source_of
from .layout import Layout
from .membership import Cast

UNITS = {"mm": 0.001, "cm": 0.01, "in": 0.0254, "m": 1.0}  # in metres

_ROUNDING = 4 * 2**-23  # of a coordinate: what Blender's single precision loses along a few bones
_LARGEST = 200.0  # metres; beyond it that rounding is as large as the self-test's tolerance
_NEGLIGIBLE = _LARGEST / 4


def _points(parts: Iterable[Part], layout: Layout) -> list[Vector]:
    points = []
    for part in parts:
        node = source_of(part)
        own = [(0.0, 0.0, 0.0), (0.0, node.length, 0.0)] if node.bone else []
        own += [tuple(node.object.bound_box[at]) for at in (0, 6)] if node.is_object("MESH") else []
        frame = frames.product(layout.space.from_world, part.world_frame())
        points += [frames.carry(frame, point) for point in own]
    return points


def _extent(points: list[Vector]) -> float:
    return max((max(axis) - min(axis) for axis in zip(*points, strict=True)), default=0.0)


def blender_rounding(
    contents: Contents, cast: Cast, layout: Layout, unit: str | None, report: Report
) -> float:
    """The metres of error that a machine of this size is allowed beyond the tolerance."""
    parts = [
        part
        for part in (*layout.rests, *layout.seats)
        if (node := source_of(part)) in cast.machine
        and node.object not in contents.widgets
        and not (part == node and layout.is_only_instanced(node))
    ]
    points = _points(parts, layout)
    size = _extent(points)
    if unit == "m" and size > _NEGLIGIBLE:
        return float(f"{_ROUNDING * max(math.hypot(*point) for point in points):.2g}")
    if size > _LARGEST:
        report.error(
            "the machine",
            f"it is {size:.0f} m across, which may mean that it is not modelled in metres; say what one"
            " Blender unit is with --unit mm, cm or in, or give --unit m if it really is that large",
        )
    return 0.0
