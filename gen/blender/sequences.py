"""Actions over the rig's controls."""

from collections import defaultdict
from typing import Any

from .animation import Animation
from .controls import Control
from .curves import IDENTITY_CURVE, curve_json
from .floats import short
from .jsontext import Json
from .layout import unique_name
from .report import Report, UnsupportedError, quoted


def sequences_json(scene: Any, animation: Animation, controls: list[Control], report: Report) -> list[Json]:
    """One for each action that keys a control. One that cannot be reproduced is left out."""
    curves: dict[Any, dict[str, Any]] = defaultdict(dict)
    for control in controls:
        for track in animation.tracks.get(control.prop, []) if control.prop else []:
            curves[track.action][control.name] = track.curve
    clocks = [
        {"control": control.name, "curve": IDENTITY_CURVE} for control in controls if control.prop is None
    ]

    sequences = []
    names: set[str] = set()
    for action in sorted(curves, key=lambda action: action.name_full):
        start, end = action.frame_range
        tracks = []
        for name, curve in curves[action].items():
            try:
                tracks.append({"control": name, "curve": curve_json(curve)})
            except UnsupportedError as error:
                report.warning(
                    f"action {quoted(action.name)}, control {quoted(name)}", f"left out, as {error}"
                )
        if len(tracks) == len(curves[action]):
            timing = {
                "fps": short(scene.render.fps / scene.render.fps_base),
                "start": short(start),
                "end": short(end),
            }
            sequences.append({"name": unique_name(action.name, names), **timing, "tracks": clocks + tracks})
    return sequences
