"""The bones that stand for a B-Bone's segments: one at the start of each, and one at the tail."""

from dataclasses import dataclass, field

import numpy as np

from ..read.bbones import curve_inputs, has_curved_mapping
from ..read.nodes import Node
from ..read.survey import Survey
from ..support import frames
from ..support.arrays import Array, axes, carry, lengths
from ..support.frames import Frame


def _joints(node: Node, *, rest: bool) -> Array:
    """In the bone's own frame."""
    count = node.bone.bone.bbone_segments + 1
    return np.array([node.bone.bbone_segment_matrix(at, rest=rest) for at in range(count)])


class Curve:
    """Made while Blender shows the B-Bone."""

    def __init__(self, node: Node, survey: Survey) -> None:
        self.node = node
        self._rest_changes = any(map(survey.animation.changes, curve_inputs(node, is_posed=False)))
        self.rests = _joints(node, rest=True)
        self.rests[:, :3, :3] /= np.maximum(lengths(axes(self.rests)), 1e-30)[:, None]
        self._offsets = self._read_offsets()

    def _read_offsets(self) -> Array:
        return np.linalg.pinv(_joints(self.node, rest=True)) @ self.rests

    def frames(self) -> Array:
        """Now, in the bone's own frame: `rests`, each deformed as Blender deforms a vertex there."""
        return _joints(self.node, rest=False) @ (
            self._read_offsets() if self._rest_changes else self._offsets
        )


@dataclass(frozen=True)
class Segment(Node):
    """Its pose bone is the B-Bone."""

    index: int = 0
    curve: Curve = field(kw_only=True, compare=False)

    @property
    def name(self) -> str:
        return f"{super().name} segment {self.index}"

    @property
    def parent(self) -> Node:
        return self.curve.node

    @property
    def fraction(self) -> float:
        return self.index / int(self.bone.bone.bbone_segments)

    @property
    def length(self) -> float:
        return super().length / int(self.bone.bone.bbone_segments)

    @property
    def own_rest(self) -> Frame:
        return frames.from_array(self.curve.rests[self.index])

    def world_frame(self) -> Frame:
        """With the curve at rest, which is near enough to tell where it is."""
        return frames.product(super().world_frame(), self.own_rest)


def find_segments(survey: Survey, members: list[Node]) -> list[Segment]:
    curves = [Curve(node, survey) for node in members if survey[node].has_segments]
    return [
        Segment(curve.node.object, curve.node.bone, at, curve=curve)
        for curve in curves
        for at in range(len(curve.rests))
    ]


def places_along(node: Node, points: Array) -> Array:
    """Where vertices lie along a B-Bone, in segments. They are in its armature's space, unskinned."""
    bone = node.bone.bone
    if has_curved_mapping(node):
        return np.array([sum(node.bone.bbone_segment_index(point)) for point in points.tolist()])
    along = carry(np.linalg.inv(np.array(bone.matrix_local)), points)[:, 1]
    return np.clip(along / bone.length, 0, 1) * bone.bbone_segments


def segment_shares(node: Node, mesh: Node, points: Array) -> list[tuple[Array, Array]]:
    """How a B-Bone's weight is split: twice, for each point, a segment's index and its share.

    The points are in the mesh's own space.
    """
    in_armature = np.linalg.pinv(np.array(node.object.matrix_world)) @ np.array(mesh.object.matrix_world)
    places = places_along(node, carry(in_armature, points))
    first = np.minimum(places.astype(int), node.bone.bone.bbone_segments - 1)
    return [(first, first + 1 - places), (first + 1, places - first)]
