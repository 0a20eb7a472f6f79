"""Where Blender's Shrinkwrap constraints meet the ground, as the controls that stand for it in the map.

A constraint is made to show its hit by changing its settings, so the values are those that Blender found.
"""

from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from ..find.exclusions import Fault
from ..find.layout import Layout, unique_name
from ..read.constraints import Constraint
from ..read.properties import Property
from ..read.survey import Survey
from ..support.arrays import Array, carry, stack
from ..support.floats import short
from ..support.jsontext import Json, without_defaults
from ..support.report import Report, quoted
from ..support.rules import NO_GROUND
from .poser import Poser
from .poses import Sample

_MISS = 1e-6  # metres; a head that moves less when its distance from the ground changes has found none
_FAR = 64  # so far along the normal, the rounding of the point below no longer counts
_STEEPEST = 0.15  # the least cosine between a ray and the axis of its height
_SWINGS = (
    "its Shrinkwrap ray swings too far for a height to say where it ends;"
    " put the constraint on a parent that does not roll"
)
_FLAT_SHADED = (
    "its Shrinkwrap reads the ground's normal, which this Blender gets wrong on a flat-shaded face;"
    " use Shade Smooth on the ground, or Blender 4.3 or later"
)


@dataclass(frozen=True)
class _Hit:
    point: Array  # in rig space
    line: Array  # of unit length, along the ray either way
    normal: Array | None


class _Probe:
    def __init__(self, constraint: Constraint, survey: Survey, poser: Poser) -> None:
        self.struct, self._poser = constraint.struct, poser
        self.reads_normal = self.struct.use_track_normal or self.struct.wrap_mode == "ABOVE_SURFACE"
        self._owner = poser.reader.parts.index(constraint.owner)
        own = survey[constraint.owner].constraints
        later = own[[each.struct for each in own].index(self.struct) + 1 :]
        self._alone: dict[Property, Any] = {each.settings["influence"]: 0 for each in later}
        self._alone |= {
            Property(self.struct, "influence"): 1,
            Property(self.struct, "use_track_normal"): False,
        }
        self._alone |= {each: each.name == "enabled" for each in constraint.switches}
        self.swings = False
        self.axis = 2  # of rig space, along which the height counts
        self.names: list[str] = []  # of its controls: the height, and any normal

    def _head(self, mode: str, distance: float) -> Array:
        changes = {Property(self.struct, "wrap_mode"): mode, Property(self.struct, "distance"): distance}
        return self._poser.with_values(self._alone | changes)[self._owner, :3, 3]

    def hit(self) -> _Hit | None:
        """In the pose last evaluated."""
        point = self._head("ON_SURFACE", 0)
        line = self._head("ON_SURFACE", 1) - point
        if not np.linalg.norm(line) > _MISS:
            return None
        normal = self._head("ABOVE_SURFACE", _FAR) - point if self.reads_normal else None
        return _Hit(
            point, line / np.linalg.norm(line), None if normal is None else normal / np.linalg.norm(normal)
        )

    def choose_axis(self, hits: list[_Hit]) -> None:
        if hits:
            self.axis = int(np.abs([hit.line for hit in hits]).min(axis=0).argmax())

    def values(self, hit: _Hit | None) -> dict[str, float]:
        self.swings |= bool(hit and abs(hit.line[self.axis]) < _STEEPEST)
        numbers = [hit.point[self.axis] if hit else NO_GROUND]
        if self.reads_normal:
            numbers += list(hit.normal if hit and hit.normal is not None else np.eye(3)[self.axis])
        return dict(zip(self.names, map(short, numbers), strict=True))

    def cause(self) -> str | None:
        """Why it cannot be compiled, if so."""
        if self.reads_normal and bpy.app.version < (4, 3):
            ground = self.struct.target.evaluated_get(self._poser.stage.view_layer.depsgraph)
            if not all(face.use_smooth for face in ground.data.polygons):
                return _FLAT_SHADED
        return _SWINGS if self.swings else None

    def heights(self, from_world: Array) -> tuple[float, float]:
        """The span of the ground's box."""
        ground = self.struct.target.evaluated_get(self._poser.stage.view_layer.depsgraph)
        corners = carry(from_world @ np.array(ground.matrix_world), np.array(ground.bound_box))[:, self.axis]
        low, high = float(corners.min()), float(corners.max())
        margin = 0.1 if high - low < 0.01 else 0
        return float(f"{low - margin:.4g}"), float(f"{high + margin:.4g}")


class Ground:
    def __init__(self, survey: Survey, layout: Layout, poser: Poser) -> None:
        self._poser, self._layout = poser, layout
        self._owners = {
            _Probe(each, survey, poser): each
            for node in layout.bones
            for each in survey[node].constraints
            if each.struct.type == "SHRINKWRAP"
        }
        self.controls: list[Json] = []
        self._defaults: dict[str, float] = {}

    def _hits(self, values: list[float]) -> list[_Hit | None]:
        self._poser.evaluate(values)
        return [probe.hit() for probe in self._owners]

    def _reach(self, struct: Any) -> float:
        """In metres. Blender measures the limit in the ground's own units."""
        ground = stack([self._layout.space.from_world])[0] @ np.array(struct.target.matrix_world)
        return short(struct.project_limit * np.linalg.norm(ground[:3, :3], axis=0).max())

    def add_to(self, rig_map: Json, trials: list[Sample]) -> None:
        """Gives the map its controls for the ground. `trials` start with the defaults."""
        if not self._owners:
            return
        taken = {control.name for control in self._poser.controls}
        hits = [self._hits(sample.values) for sample in trials]
        bones = {bone["name"]: bone for bone in rig_map["bones"]}
        for at, (probe, constraint) in enumerate(self._owners.items()):
            probe.choose_axis([hit for row in hits if (hit := row[at])])
            owner = self._layout.names[constraint.owner]
            normals = [f"normal_{axis}" for axis in "xyz" if probe.reads_normal]
            probe.names = [
                unique_name(f"{owner}.ground{end}", taken) for end in ("_m", *("_" + n for n in normals))
            ]
            self._add_controls(probe, hits[0][at])
            entry = next(
                each
                for each in bones[owner]["constraints"]
                if each.get("name", each["type"]) == probe.struct.name
            )
            entry |= dict(zip(["height", *normals], probe.names, strict=True))
            fixed = {"height_axis": "XYZ"[probe.axis], "reach": self._reach(probe.struct)}
            entry |= without_defaults(fixed, constraint.row.settings)
        rig_map["controls"] = [*rig_map.get("controls", []), *self.controls]

    def _add_controls(self, probe: _Probe, hit: _Hit | None) -> None:
        defaults = probe.values(hit)
        self._defaults |= defaults
        for name, default in defaults.items():
            low, high = probe.heights(self._poser.reader.from_world) if name == probe.names[0] else (-1, 1)
            self.controls.append({"name": name, "min": low, "max": high, "default": default})

    def values(self, sample: Sample) -> dict[str, float]:
        """Of its controls in a pose, where they are not at their defaults."""
        hits = self._hits(sample.values) if self._owners else []
        found = [probe.values(hit) for probe, hit in zip(self._owners, hits, strict=True)]
        return {
            name: value for each in found for name, value in each.items() if value != self._defaults[name]
        }

    def faults(self) -> list[Fault]:
        """Of the poses whose values were asked for."""
        return [
            Fault(each.owner, each.owner.place, cause)
            for probe, each in self._owners.items()
            if (cause := probe.cause())
        ]

    def describe(self, report: Report) -> None:
        for probe in self._owners:
            cause = f"the height of {quoted(probe.struct.target.name)}, which your program sets"
            report.note(f"control {quoted(probe.names[0])}", cause)
