"""What could move something although it is no control: other properties that drivers read, and time."""

from typing import Any

import bpy

from ..read.animation import Animation
from ..read.properties import COLLECTIONS, Property, resolve

_SPREAD_FRAMES = 11  # a prime, so that they do not keep step with a cycle
_FIRST_FRAMES = 3  # a simulation runs only from one frame to the next
_MOST_KEY_FRAMES = 32


def _driver_curves() -> list[tuple[Any, Any]]:
    blocks = [block for name in COLLECTIONS for block in getattr(bpy.data, name)]
    users = [(block, data) for block in blocks if (data := getattr(block, "animation_data", None))]
    return [
        (block, curve) for block, data in users for curve in data.drivers if curve.driver and not curve.mute
    ]


def stray_properties(scene: Any, controls: set[Property]) -> list[Property]:
    """Found afresh, so that a driver which the survey missed still gets its input."""
    curves = _driver_curves()
    paths = {
        (
            scene if variable.type == "CONTEXT_PROP" else variable.targets[0].id,
            variable.targets[0].data_path,
        ): None
        for _, curve in curves
        for variable in curve.driver.variables
        if variable.type in ("SINGLE_PROP", "CONTEXT_PROP")
    }
    read = [resolve(block, path) for block, path in paths if block]
    free = [
        each
        for each in read
        if each and each.is_user_defined and each.kind != "enum" and each not in controls
    ]
    driven = {resolve(block, curve.data_path, curve.array_index) for block, curve in (curves if free else ())}
    return [prop for prop in dict.fromkeys(free) if prop not in driven]


def other_values(prop: Property) -> tuple[float, float]:
    """Within its limits, one on each side of its value where there is room."""
    settings, value = prop.settings(), prop.number()
    if prop.kind == "bool":
        return (1 - value,) * 2
    low, high = max(settings.get("min", -1e9), value - 90), min(settings.get("max", 1e9), value + 90)
    if prop.kind == "int":
        return max(low, value - 1), min(high, value + 1)
    return value + 0.63 * (low - value), value + 0.63 * (high - value)


def timeline_frames(scene: Any, animation: Animation, controls: set[Property]) -> list[int]:
    """Some from all over the scene's range, and those at which something that is no control has a key."""
    start, end = scene.frame_start, scene.frame_end
    tracks = [each for prop, own in animation.tracks.items() if prop not in controls for each in own]
    keyed = sorted({round(key.co[0]) for track in tracks for key in track.curve.keyframe_points})
    keyed = [frame for frame in keyed if start <= frame <= end]
    spread = [round(start + (end - start) * (at + 1) / _SPREAD_FRAMES) for at in range(_SPREAD_FRAMES)]
    first = range(start, min(start + _FIRST_FRAMES, end + 1))
    return sorted({*first, *spread, *keyed[:: 1 + len(keyed) // _MOST_KEY_FRAMES]})
