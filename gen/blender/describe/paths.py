"""Writes the map's paths, and the bones of a track's links."""

from typing import Any

import numpy as np

from ..find.layout import Layout
from ..find.links import Link
from ..read.paths import Hook, Path, control_points
from ..read.survey import Survey
from ..read.tessellation import closes_minimum_twist, tessellation
from ..support import frames
from ..support.floats import short
from ..support.frames import frame_json
from ..support.jsontext import Json, without_defaults
from ..support.report import Report, UnsupportedError
from ..support.rules import CONSTRAINT_SETTINGS
from .values import ValueWriter

_HANDLES = {"AUTO": "AUTO", "VECTOR": "VECTOR"}  # Blender places these anew once a hook has moved a point
_NO_WEIGHT = 5e-6  # Blender's stepping along a Bezier segment leaves this much


def _numbers(numbers: Any) -> list[float]:
    return [short(float(each)) for each in numbers]


def _weights(row: Any) -> list[list[float]]:
    used = np.flatnonzero(abs(row) > _NO_WEIGHT)
    return [[int(at), short(float(row[at] / row[used].sum()))] for at in used]


def _hook(hook: Hook, count: int, writer: ValueWriter) -> Json:
    entries = {
        "target": writer.target(hook.target.node),
        "matrix_inverse": frame_json(frames.from_matrix(hook.modifier.matrix_inverse)),
        "strength": writer.value(hook.strength),
        "controls": [each for each in hook.modifier.vertex_indices if each < count],
    }
    return without_defaults(entries, {"strength": 1})


def _shape(path: Path, writer: ValueWriter) -> Json:
    places = control_points(path.spline)
    controls: list[Json] = [{"at": list(map(writer.value, place))} for place in places]
    for at, point in enumerate(path.spline.bezier_points if path.hooks else ()):
        for control, kind in ((3 * at, point.handle_left_type), (3 * at + 2, point.handle_right_type)):
            controls[control] |= without_defaults({"handle": _HANDLES.get(kind)}, {})
    hooks = [_hook(hook, len(places), writer) for hook in path.hooks]
    return {"controls": controls, "hooks": [each for each in hooks if "controls" in each]}


def _twist(path: Path) -> Json:
    mode, spline = path.curve.object.data.twist_mode, path.spline
    if spline.use_cyclic_u:
        return {"twist": "MINIMUM_CLOSED" if mode == "MINIMUM" and closes_minimum_twist() else mode}
    first, last = (
        (1, 3 * len(spline.bezier_points) - 2) if spline.bezier_points else (0, len(spline.points) - 1)
    )
    return {"twist": mode, "ends": [first, first + 1, last - 1, last]}


def _path(path: Path, name: str, is_twist_read: bool, writer: ValueWriter) -> Json:
    with tessellation(path.curve.object.data) as measured:
        places, turns, radii = measured.knots()
        points: list[Json]
        if path.is_reshaped:
            points = [{"weights": _weights(row)} for row in measured.weights()]
            for point, tilt in zip(points, measured.tilts(), strict=True) if is_twist_read else ():
                point |= without_defaults({"tilt": short(round(tilt, 7))}, {"tilt": 0})
        else:
            points = [
                {"at": _numbers(place), "rotation": _numbers((*turn[1:], turn.w))}
                for place, turn in zip(places, turns, strict=True)
            ]
    entries = {
        "name": name,
        "closed": path.spline.use_cyclic_u,
        **(_shape(path, writer) if path.is_reshaped else {}),
        **(_twist(path) if path.is_reshaped and is_twist_read else {}),
        "points": [
            point | without_defaults({"radius": short(round(radius, 6))}, {"radius": 1})
            for point, radius in zip(points, radii, strict=True)
        ],
    }
    return without_defaults(entries, {"closed": False})


def paths_json(survey: Survey, layout: Layout, writer: ValueWriter, report: Report) -> list[Json]:
    """A path has its curve's name."""
    followers = [(each.path, each) for node in layout.bones for each in survey[node].constraints if each.path]
    bending = [track.strip.path for track in layout.tracks]
    paths = [*(path for path, _ in followers), *bending]
    turning = [*(path for path, constraint in followers if constraint.follows_curve), *bending]
    entries = []
    for curve, path in {path.curve: path for path in paths}.items():
        try:
            entries.append(_path(path, layout.names[curve], path in turning, writer))
        except UnsupportedError as error:
            report.error(curve.place, str(error))
    return entries


def bound_box(curve: Any, graph: Any) -> Json:
    """The frame that takes the unit cube to the box that Clamp To measures by."""
    corners = np.array(curve.evaluated_get(graph).bound_box)
    box = np.eye(4)
    box[:3, :3], box[:3, 3] = np.diag(np.maximum(np.ptp(corners, axis=0), 1e-7)), corners.min(axis=0)
    return frame_json(frames.from_array(box))


def link_json(link: Link, layout: Layout, writer: ValueWriter) -> Json:
    track, strip = link.track, link.track.strip
    bend = {
        "type": "FACE_ON_PATH",
        "target": writer.target(strip.path.curve),
        "path": layout.names[strip.path.curve],
        "corners": list(map(_numbers, track.points[track.faces[link.face]])),
        "deform_axis": strip.bend.deform_axis,
        "use_radius": strip.path.curve.object.data.use_radius,
        "after": frame_json(frames.from_array(track.after)),
        "before": frame_json(frames.from_array(track.before(link.source))),
        "face_scale": short(track.face_scale),
    }
    return {
        "name": layout.names[link],
        "kind": "object",
        "parent": layout.names[strip.node],
        "rest": frame_json(layout.rests[link]),
        "constraints": [without_defaults(bend, CONSTRAINT_SETTINGS["FACE_ON_PATH"])],
    }
