"""Writes vertex parents and vertex groups as targets, each point as a weighted mean of points on bones."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from mathutils import Vector

from ..find.layout import Layout
from ..find.segments import segment_shares
from ..read.nodes import Node, probed_frame
from ..read.vertices import Vertices, group_mean, group_weights
from ..support import frames
from ..support.arrays import Array
from ..support.floats import short
from ..support.frames import Frame, frame_json
from ..support.jsontext import Json, without_defaults
from ..support.report import Report, quoted

_LEAST_NORMAL = 1e-2  # of a mean of unit normals; below it, rounding turns the frame


def _at(point: Any) -> Frame:
    return frames.translation((float(point[0]), float(point[1]), float(point[2])))


class VertexWriter:
    """Made with the scene at the default controls."""

    def __init__(self, layout: Layout, graph: Any, report: Report) -> None:
        self._layout, self._graph, self._report = layout, graph, report
        self._segments = {(each.parent, each.index): each for each in layout.segments}

    def _carried(self, mesh: Node, carrier: Node, own: Frame) -> Json:
        """A frame of the mesh's own space, as the mesh itself or one of its bones carries it."""
        layout = self._layout
        whole = Node(carrier.object)  # the mesh, or the armature
        seat = layout.seats.get(whole)
        rest = layout.rests.get(whole) or (seat.rest if seat else layout.space.frame_now(whole))
        if carrier.bone:
            own = frames.product(frames.inverse(whole.world_frame()), frames.product(mesh.world_frame(), own))
        bone = carrier if carrier in layout.rests else seat and seat.bone
        return {"frame": frame_json(frames.product(rest, own))} | ({"on": layout.names[bone]} if bone else {})

    def _point(self, mesh: Node, carrier: Node, point: Any) -> Json:
        target = self._carried(mesh, carrier, _at(point))
        return {"target": target | {"frame": without_defaults({"origin": target["frame"].get("origin")}, {})}}

    def _shares(self, mesh: Node, carrier: Node, point: Array) -> Iterator[tuple[Node, float]]:
        if (carrier, 0) not in self._segments:
            yield carrier, 1.0
            return
        for indices, shares in segment_shares(carrier, mesh, point[None]):
            yield self._segments[carrier, indices[0]], shares[0]

    def _skinned_point(self, vertices: Vertices, members: list[tuple[int, float]]) -> list[Json]:
        """A bone moves the mean of its points as it moves each, so one point a bone will do."""
        mesh, total = vertices.mesh, sum(weight for _, weight in members)
        sums: dict[Node, Array] = defaultdict(lambda: np.zeros(4))
        for index, weight in members:
            point = np.array(mesh.object.data.vertices[index].co, float)
            for bone, bone_weight in vertices.skin[index].items():
                for carrier, share in self._shares(mesh, bone, point):
                    sums[carrier] += np.append(point, 1) * weight / total * bone_weight * share
        entries = [
            self._point(mesh, carrier, each / each[3]) | {"weight": short(float(each[3]))}
            for carrier, each in sums.items()
            if each[3] > 0
        ]
        return [without_defaults(each, {"weight": 1}) for each in entries]

    def parent(self, child: Node, vertices: Vertices) -> Json:
        mesh, is_triangle = vertices.mesh, len(vertices.members) == 3
        if vertices.skin:
            points = [self._skinned_point(vertices, [each]) for each in vertices.members]
            return {"vertices": points} | (
                {"mesh": self._carried(mesh, mesh, frames.IDENTITY)} if is_triangle else {}
            )
        seat = frames.from_array(
            np.linalg.pinv(np.array(mesh.object.matrix_world)) @ probed_frame(child.object)
        )
        return (
            self._carried(mesh, mesh, seat)
            if is_triangle
            else {"vertices": [[self._point(mesh, mesh, seat[3])]]}
        )

    def group(self, owner: Node, vertices: Vertices) -> Json:
        """A rigid mesh counts as its modifiers leave it."""
        mesh = vertices.mesh
        data = mesh.object.data if vertices.skin else mesh.object.evaluated_get(self._graph).data
        members = group_weights(data, vertices.group or 0) or dict(vertices.members)
        place, normal = (group_mean(data, members, name) for name in ("co", "normal"))
        point = (
            self._skinned_point(vertices, vertices.members)
            if vertices.skin
            else [self._point(mesh, mesh, place)]
        )
        if not vertices.gives_normal:
            return {"vertices": [point]}
        if np.linalg.norm(normal) < _LEAST_NORMAL:
            self._report.error(
                owner.place,
                f"it takes its orientation from a vertex group of {quoted(mesh.name)} whose normals cancel"
                " out; keep the group to one side of the mesh",
            )
        facing = frames.from_matrix(Vector(normal).to_track_quat("Z", "Y").to_matrix().to_4x4())
        return {
            "vertices": [point],
            "mesh": self._carried(mesh, mesh, frames.IDENTITY),
            "normal": self._carried(mesh, next(iter(vertices.carriers()), mesh), facing),
        }
