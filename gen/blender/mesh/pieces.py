"""Ties what Blender shows to the map's bones."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..attempt import Attempt
from ..read.nodes import Node
from ..support.arrays import Array, carry
from ..support.report import Report
from ..witness.claims import STILL, Claims
from ..witness.eye import Sight
from ..witness.shapes import read_weights
from . import shape_keys
from .budget import Budget, within_budget
from .shown import Shown, points_of, prepare, shown_meshes
from .skins import Shares, vertex_shares


@dataclass
class Piece:
    shown: Shown
    name: str  # of the object whose shape it is, which is also what outputs call it
    bone: int  # its place in a pose, or STILL
    rest: Array  # from the mesh to rig space, with that bone at rest
    shares: list[Shares]  # by vertex; empty unless it is skinned
    shifts: shape_keys.Shifts
    is_scenery: bool = False

    @property
    def moves(self) -> bool:
        return self.bone != STILL or bool(self.shares or self.shifts)

    def bounds(self) -> Array:
        """Its lowest and its highest corner, at rest."""
        points = carry(self.rest, points_of(self.shown.mesh))
        return np.array([points.min(axis=0), points.max(axis=0)])


def _piece(shown: Shown, claims: Claims, to_rests: Array) -> Piece:
    # A curve's own surface is no instance to the map.
    is_instance = shown.is_instance and (shown.source != shown.owner or shown.source.type == "MESH")
    claim = claims.of(Sight(shown.owner, shown.source, is_instance, None, shown.face), shown.matrix)
    bone = claims.carrier((), Node(shown.owner)) if claim.bone == STILL else claim.bone
    is_in_place = is_instance or np.array_equal(shown.matrix, shown.owner.matrix_world)
    # The map's own rest frame holds even where the scene has the bone scaled to nothing.
    rest = claim.rest if claim.rest is not None and is_in_place else to_rests[bone] @ shown.matrix
    shares = []
    if claim.skin:
        points = points_of(shown.mesh)
        weights = claims.weights(claim.way, shown.source, read_weights(shown.mesh), points)
        shares = vertex_shares(weights, len(points), bone)
    return Piece(shown, Node(shown.source).name, bone, rest, shares, {})


def find_pieces(rig: Attempt, budget: Budget, report: Report) -> list[Piece]:
    """Takes the scene in any pose, and leaves it ruined."""
    reader, stage = rig.poser.reader, rig.poser.stage
    claims = Claims(rig.map, rig.layout, reader.parts, rig.contents)
    shape_keys.release(rig)
    shown = list(shown_meshes(stage.view_layer.depsgraph, prepare(rig)))
    shown = within_budget(shown, set(rig.settings.shape_keys()), budget, report)
    to_rests = np.linalg.pinv(claims.deformations(reader.read())) @ reader.from_world
    pieces = sorted((_piece(each, claims, to_rests) for each in shown), key=lambda piece: piece.name)

    keyed: set[Any] = {each.source for each in shown}.intersection(rig.settings.shape_keys())
    shifts = {
        item: shape_keys.shifts(rig, item, report) for item in sorted(keyed, key=lambda each: each.name)
    }
    for piece in pieces:
        own, count = shifts.get(piece.shown.source, {}), len(piece.shown.mesh.vertices)
        piece.shifts = {name: shift for name, shift in own.items() if len(shift) == count}
    return pieces
