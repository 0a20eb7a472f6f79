"""Compares each look with the first, moved as the map says."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from ..pose.reader import Pose
from ..support.arrays import Array, axes, lengths
from ..support.rules import POSITION_TOLERANCE
from .claims import Claim, Claims
from .eye import Eye, Look, Sight
from .shapes import Skin, is_same_shape, read_weights

_CORNERS = np.array(list(product((0, 1), repeat=3)))
_MARKER = 0.3  # metres along each axis; at such a corner 0.1 mm is a turn of 0.01 degrees
_ROUNDING = 8 * 2**-23  # of a coordinate in the world, where Blender poses in single precision


class Miss(Enum):
    FRAME = auto()  # as a whole it is somewhere else
    SHAPE = auto()  # its points move against each other, or otherwise than its bones
    INSTANCES = auto()  # they come and go


def _box(points: Array | None, matrix: Array) -> Array:
    """Eight points that stand for all of a rigid thing's, in its own space."""
    if points is None or not len(points):
        return (2 * _CORNERS - 1) * _MARKER / np.maximum(lengths(axes(matrix)), 1.0)
    columns = np.ascontiguousarray(points.T)
    return np.where(_CORNERS, columns.max(axis=1), columns.min(axis=1))


class Judge:
    """Made while Blender shows `pose`. Distances are in rig space."""

    def __init__(
        self,
        eye: Eye,
        graph: Any,
        claims: Claims,
        from_world: Array,
        pose: Pose,
        interest: Callable[[Sight, Claim], tuple[bool, bool]],
        unskinned: dict[Any, Array],
    ) -> None:
        """`interest` tells whether to judge a sight's frame, and whether its shape. `unskinned` has the
        points of the meshes that B-Bones deform.
        """
        self._eye, self._claims, self._from_world = eye, claims, from_world
        self.misses: dict[int, Miss] = {}  # by sight
        world = eye.look().matrices
        self._first = from_world @ world
        self.claims = [claims.of(sight, matrix) for sight, matrix in zip(eye.sights, world, strict=True)]
        wishes = [interest(sight, claim) for sight, claim in zip(eye.sights, self.claims, strict=True)]
        self._in_frame, self._in_shape = np.array(wishes, bool).reshape(-1, 2).T
        self._bones = np.array([claim.bone for claim in self.claims], int)
        shapes = [
            sight.points if wanted else None for sight, wanted in zip(eye.sights, self._in_shape, strict=True)
        ]
        self._boxes = np.array(list(map(_box, shapes, self._first))).reshape(-1, 8, 3)
        self._rests = np.array(
            [np.full((4, 4), np.nan) if claim.rest is None else claim.rest for claim in self.claims]
        ).reshape(-1, 4, 4)
        self._metres = lengths(axes(from_world)).max()
        self.moved: Array = np.zeros(len(eye.sights), bool)  # in any look so far

        deformations = claims.deformations(pose)
        self._learn_rests(deformations, self._first)
        weights = cache(lambda source: read_weights(source.evaluated_get(graph).data))
        self._skins: dict[int, Skin] = {}
        for at, (sight, claim) in enumerate(zip(eye.sights, self.claims, strict=True)):
            if claim.skin and sight.points is not None and self._in_shape[at]:
                points: Array = unskinned.get(sight.source, sight.points)
                if len(points) != len(sight.points):
                    self.misses[at] = Miss.SHAPE
                    continue
                rows = claims.weights(claim.way, sight.source, weights(sight.source), points)
                self._skins[at] = Skin(rows, claim.bone, len(sight.points))
                self._skins[at].learn(deformations, self._first[at], sight.points)
            if claim.skin and claim.rest is None:
                self._in_frame[at] = False

    def _learn_rests(self, deformations: Array, matrices: Array) -> None:
        """Of what has no entry in the map, from the first look in which its bone is not scaled flat."""
        unknown = np.flatnonzero(np.isnan(self._rests[:, 0, 0]))
        unknown = unknown[abs(np.linalg.det(deformations[self._bones[unknown]])) > 1e-6]
        self._rests[unknown] = np.linalg.solve(deformations[self._bones[unknown]], matrices[unknown])

    def _reaches(self, matrices: Array) -> Array:
        """How far from the origin each takes its sight's box."""
        return lengths(self._boxes @ axes(matrices) + matrices[:, None, :3, 3]).max(axis=1)

    def _gaps(self, first: Array, second: Array) -> Array:
        return self._reaches(first - second)

    def _tolerances(self, look: Look) -> Array:
        return POSITION_TOLERANCE + _ROUNDING * self._metres * self._reaches(look.matrices)

    def _keeps_shape(self, at: int, look: Look, matrix: Array, tolerance: float) -> bool:
        return at not in look.points or is_same_shape(
            self._eye.sights[at].points, look.points[at], matrix, tolerance
        )

    def judge(self, pose: Pose) -> None:
        """What Blender shows now, given that the bones are in `pose`."""
        look, sights = self._eye.look(), self._eye.sights
        matrices, tolerances = self._from_world @ look.matrices, self._tolerances(look)
        deformations = self._claims.deformations(pose)
        self.moved |= self._gaps(self._first, matrices) > tolerances
        is_off = self._gaps(deformations[self._bones] @ self._rests, matrices) > tolerances
        self._learn_rests(deformations, matrices)
        for at in np.flatnonzero(is_off & self._in_frame).tolist():
            self.misses.setdefault(at, Miss.FRAME)
        for at in {*look.points, *self._skins}.difference(self.misses):
            points = look.points.get(at, sights[at].points)
            if skin := self._skins.get(at):
                self.moved[at] |= at in look.points
                is_right = skin.carries(deformations, matrices[at], points, tolerances[at])
            else:
                is_right = not self._in_shape[at] or self._keeps_shape(at, look, matrices[at], tolerances[at])
            if not is_right:
                self.misses[at] = Miss.SHAPE
        for at, sight in enumerate(sights if look.recounted else ()):
            if sight.owner in look.recounted and not sight.is_instance and self._in_shape[at]:
                self.misses.setdefault(at, Miss.INSTANCES)

    def stirred(self, suspects: list[int]) -> list[int]:
        """Those of these sights that are not now as they were at first."""
        look = self._eye.look()
        matrices, tolerances = self._from_world @ look.matrices, self._tolerances(look)
        has_moved = self._gaps(self._first, matrices) > tolerances
        return [
            at
            for at in suspects
            if has_moved[at]
            or self._eye.sights[at].owner in look.recounted
            or not self._keeps_shape(at, look, matrices[at], tolerances[at])
        ]
