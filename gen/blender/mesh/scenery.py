"""Tells the machine's still pieces from its surroundings."""

from typing import Any

import numpy as np

from ..attempt import Attempt
from ..support.arrays import Array
from .pieces import Piece
from .shown import part_objects

_LARGEST = 4  # times the machine's size; beyond that, a loose thing is a backdrop
_FLATTEST = 0.02  # a thing that is this thin for its size, and larger than the machine, is a floor or a wall
_REACH = 0.1  # of the machine's size: a loose thing this near touches it


def _ground(rig: Attempt) -> set[Any]:
    """In a game, that is the game's own."""
    constraints = (each for node in rig.cast.members for each in node.struct.constraints)
    return {each.target for each in constraints if each.type == "SHRINKWRAP"}


def _anchors(rig: Attempt) -> set[Any]:
    """The objects that belong to the machine even if they stand still."""
    holders = {control.prop.struct.id_data for control in rig.controls if control.prop}
    return {node.object for node in rig.cast.members} | holders | part_objects(rig) | rig.settings.objects()


def _is_backdrop(bounds: Array, size: float) -> bool:
    extents = bounds[1] - bounds[0]
    own = float(np.linalg.norm(extents))
    return own > _LARGEST * size or (own > size and extents.min() < _FLATTEST * own)


def _mark_loose(loose: list[Piece], machine: list[Piece]) -> None:
    """A loose piece belongs if it is of the machine's size, and touches that or another that belongs."""
    corners = np.concatenate([piece.bounds() for piece in machine])
    low, high = corners.min(axis=0), corners.max(axis=0)
    size = float(np.linalg.norm(high - low))
    bounds = np.array([piece.bounds() for piece in loose])
    fits = np.array([not _is_backdrop(each, size) for each in bounds])
    belongs = np.zeros(len(loose), bool)
    while True:
        gaps = np.maximum(bounds[:, 0] - high, low - bounds[:, 1]).max(axis=1)
        fresh = fits & ~belongs & (gaps <= _REACH * size)
        if not fresh.any():
            break
        belongs |= fresh
        low, high = (
            np.minimum(low, bounds[fresh, 0].min(axis=0)),
            np.maximum(high, bounds[fresh, 1].max(axis=0)),
        )
    for piece, is_kept in zip(loose, belongs, strict=True):
        piece.is_scenery = not is_kept


def mark_scenery(rig: Attempt, pieces: list[Piece]) -> None:
    """What the map has left out counts as scenery too."""
    left_out = {entry["name"] for entry in rig.map.get("left_out", [])}
    ground, anchors = _ground(rig), _anchors(rig)
    machine: list[Piece] = []
    loose: list[Piece] = []
    for piece in pieces:
        objects = (piece.shown.owner, piece.shown.source)
        if any(each in ground or each.name in left_out or each.name_full in left_out for each in objects):
            piece.is_scenery = True
        else:
            (machine if piece.moves or not anchors.isdisjoint(piece.shown.lineage) else loose).append(piece)
    if machine and loose:
        _mark_loose(loose, machine)
