"""The shape keys that are outputs, as they come out of their objects' modifiers."""

from typing import Any

from ..attempt import Attempt
from ..read.properties import describe
from ..support.arrays import Array, lengths
from ..support.report import Report, quoted
from ..support.rules import TOLERANCE
from .shown import points_of

Shifts = dict[str, Array]  # by key: how far it moves each vertex at the value 1, in the object's space


def release(rig: Attempt) -> None:
    """Takes the keys from their drivers, and sets them to 0."""
    for key in (key for keys in rig.settings.shape_keys().values() for key in keys):
        for curve in key.id_data.animation_data.drivers:
            curve.mute |= curve.data_path == key.path_from_id("value")
        key.slider_min, key.slider_max, key.value = -1, 1, 0


def _points_at(rig: Attempt, item: Any, keys: list[Any], value: float) -> Array:
    stage = rig.poser.stage
    for key in keys:
        key.value = value
    stage.update([item])
    points = points_of(item.evaluated_get(stage.view_layer.depsgraph).data)
    for key in keys:
        key.value = 0
    return points


def shifts(rig: Attempt, item: Any, report: Report) -> Shifts:
    """Call `release` first."""
    keys = rig.settings.shape_keys()[item]
    base, halfway = _points_at(rig, item, [], 0), _points_at(rig, item, keys, 0.5)
    shapes = {key.name: _points_at(rig, item, [key], 1) for key in keys}
    if any(len(points) != len(base) for points in (halfway, *shapes.values())):
        names = ", ".join(map(quoted, shapes))
        cause = f"its shape keys ({names}) change how many vertices its modifiers make; apply those"
        report.error(describe(item), cause)
        return {}
    found = {name: points - base for name, points in shapes.items()}
    in_metres = (rig.poser.reader.from_world @ item.matrix_world)[:3, :3]
    gap = lengths((base + sum(found.values()) / 2 - halfway) @ in_metres.T).max(initial=0)
    if gap > TOLERANCE[0]:
        report.warning(
            describe(item),
            f"an engine blends its shape keys after its modifiers, which is {1000 * gap:.2g} mm off halfway",
        )
    return found
