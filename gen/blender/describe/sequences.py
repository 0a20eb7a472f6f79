"""Actions over the rig's controls."""

from collections import defaultdict
from typing import Any

from ..find.controls import Control
from ..find.layout import unique_name
from ..read.animation import Animation
from ..read.curves import IDENTITY_CURVE, curve_json
from ..support.floats import short
from ..support.jsontext import Json
from ..support.report import Report, UnsupportedError, quoted

_ROUNDING_PROBES = 64


def _truncates(curve: Any) -> bool:
    """A curve rounds to the nearest if its keys were inserted on the property, by a flag that Python cannot
    read. Any other curve's fractions reach the property, which truncates them.
    """
    start, end = curve.range()
    frames = (start + (end - start) * (at + 0.37) / _ROUNDING_PROBES for at in range(_ROUNDING_PROBES))
    return any(curve.evaluate(frame) % 1 for frame in frames)


def _track_json(control: Control, curve: Any) -> Json:
    entries: Json = {"control": control.name, "curve": curve_json(curve)}
    if control.kind != "float" and _truncates(curve):
        entries["integer"] = True
    if control.prop and (limits := control.prop.hard_range()):
        entries["range"] = [short(end) for end in limits]
    return entries


def _frames_a_second(render: Any) -> float:
    """Of an action, which Time Stretching plays at another rate than the scene's."""
    return float(render.fps / render.fps_base * render.frame_map_old / render.frame_map_new)


def sequences_json(scene: Any, animation: Animation, controls: list[Control], report: Report) -> list[Json]:
    """One for each action that keys a control. One that cannot be reproduced is left out."""
    curves: dict[Any, dict[str, tuple[Control, Any]]] = defaultdict(dict)
    for control in controls:
        for track in animation.tracks.get(control.prop, []) if control.prop else []:
            curves[track.action][control.name] = control, track.curve
    clocks = [
        {"control": control.name, "curve": IDENTITY_CURVE} for control in controls if control.prop is None
    ]

    sequences = []
    names: set[str] = set()
    for action in sorted(curves, key=lambda action: action.name_full):
        start, end = action.frame_range
        tracks = []
        for name, (control, curve) in curves[action].items():
            try:
                tracks.append(_track_json(control, curve))
            except UnsupportedError as error:
                report.warning(
                    f"action {quoted(action.name)}, control {quoted(name)}", f"left out, as {error}"
                )
        if len(tracks) == len(curves[action]):
            timing = {
                "fps": short(_frames_a_second(scene.render)),
                "start": short(start),
                "end": short(end),
            }
            sequences.append({"name": unique_name(action.name, names), **timing, "tracks": clocks + tracks})
    return sequences
