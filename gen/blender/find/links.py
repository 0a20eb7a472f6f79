"""The links of a track: each instance on a face of a strip, or each copy of the strip's own mesh.

A link's frame comes from the vertices that Blender has bent, and the witness holds the instances to it.
Blender's own matrix for a face that lies nearly level is off by 0.02 degrees.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..read.nodes import Node
from ..read.strips import Strip
from ..support.arrays import Array, carry, lengths, read_points
from ..support.frames import Frame, from_array


def _face_frames(corners: Array, scale: float = 0) -> Array:
    """For each face: at the mean of its corners, with Z along its normal and X toward its first edge.

    Unless `scale` is 0, it is scaled by that times the root of its area.
    """
    spokes = corners - corners[:, :1]
    z = np.cross(spokes[:, :-1], spokes[:, 1:]).sum(axis=1)
    y = np.cross(z, spokes[:, 1])
    sizes = scale * np.sqrt(lengths(z) / 2) if scale else 1
    frames = np.tile(np.eye(4), (len(corners), 1, 1))
    with np.errstate(all="ignore"):
        for column, axis in enumerate((np.cross(y, z), y, z)):
            frames[:, :3, column] = axis * (sizes / lengths(axis))[:, None]
    frames[:, :3, 3] = corners.mean(axis=1)
    return frames


class Track:
    """A strip that travels along its path, with an instance of each of `sources` on each face."""

    def __init__(
        self, strip: Strip, graph: Any, sources: list[Node], points: Array, faces: list[list[int]]
    ) -> None:
        """`points` are the strip's before the bend, and `faces` hold indices of them."""
        self.strip, self._graph, self.sources, self.points, self.faces = strip, graph, sources, points, faces
        own = strip.node.object
        self.face_scale = (
            own.instance_faces_scale if strip.shows_faces and own.use_instance_faces_scale else 0
        )
        self.after = np.eye(4)  # from a link's own space to its face's

    def before(self, source: Node) -> Array:
        """Its origin moves a face's frame in the strip's space, and its axes turn that frame in its place."""
        parent_inverse = np.array(source.object.matrix_parent_inverse)
        own: Array = parent_inverse @ np.array(source.object.matrix_basis)
        own[:3, :3] = own[:3, :3] @ parent_inverse[:3, :3]
        return own

    def _bent(self) -> tuple[Array, Array]:
        """The strip's matrix and its points."""
        evaluated = self.strip.node.object.evaluated_get(self._graph)
        return np.array(evaluated.matrix_world), read_points(evaluated.data)

    def frames(self) -> Array:
        """Of the links in the world, now: for each source, one for each face."""
        matrix, points = self._bent()
        faces = np.empty((len(self.faces), 4, 4))
        for size in set(map(len, self.faces)):
            alike = [at for at, face in enumerate(self.faces) if len(face) == size]
            faces[alike] = _face_frames(points[np.array([self.faces[at] for at in alike])], self.face_scale)
        placed = np.tile(faces, (len(self.sources), 1, 1, 1))
        for frames, before in zip(placed, map(self.before, self.sources), strict=True):
            frames[:, :3, :3] = before[:3, :3] @ frames[:, :3, :3]
            frames[:, :3, 3] += before[:3, 3]
        return matrix @ placed.reshape(-1, 4, 4) @ self.after

    def links(self) -> list["Link"]:
        """None on a face without area."""
        pairs = [(source, face) for source in self.sources for face in range(len(self.faces))]
        return [
            Link(self, source, face, row, from_array(frame))
            for row, ((source, face), frame) in enumerate(zip(pairs, self.frames(), strict=True))
            if np.isfinite(frame).all()
        ]


def _outer_corners(link: Array, along: int) -> list[int]:
    """Of the link's broadest side. Among equal points it takes the lowest, so that all lie on one side."""
    sizes = np.maximum(np.ptp(link, axis=0), 1e-9)
    across = max(sorted({0, 1, 2} - {along}), key=lambda axis: sizes[axis])
    shares = (link / sizes).round(4)
    keys = [a * shares[:, along] + b * shares[:, across] for a, b in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
    corners = [int(np.lexsort((link[:, 3 - along - across], key))[0]) for key in keys]
    return list(dict.fromkeys(corners)) if len(set(corners)) > 2 else corners


class BentTrack(Track):
    """Its links are the copies of its own mesh. Four outer vertices of each stand in for a face."""

    def __init__(self, strip: Strip, graph: Any, link: Array, points: Array) -> None:
        """`link` has the points of one copy."""
        corners = _outer_corners(link, "XYZ".index(strip.bend.deform_axis[-1]))
        faces = [[first + at for at in corners] for first in range(0, len(points), len(link))]
        super().__init__(strip, graph, [strip.node], points, faces)
        self._link = link
        own = _face_frames(link[None, corners])[0]
        self.after = np.linalg.inv(own) if np.isfinite(own).all() else own

    def before(self, source: Node) -> Array:
        return np.eye(4)

    def bend(self) -> float:
        """How far Blender's points now are from those of rigid links, at most, in the world."""
        matrix, points = self._bent()
        rigid = carry(self.frames()[:, None], self._link).reshape(-1, 3)
        return float(lengths(rigid - carry(matrix, points)).max())


@dataclass(frozen=True)
class Link:
    track: Track
    source: Node  # the object that it shows
    face: int
    row: int  # in its track's frames
    rest: Frame = field(compare=False)  # in the world

    @property
    def place(self) -> str:
        return f"link {self.face + 1} of {self.track.strip.node.place}"

    def world_frame(self) -> Frame:
        return self.rest
