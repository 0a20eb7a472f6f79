"""Writes the pieces with Blender's glTF exporter. gen/mesh/tie_as_exported.c reads their extras."""

import json
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ..attempt import Attempt
from ..support.arrays import Array, carry, stack
from ..support.frames import from_json
from ..support.jsontext import Json
from ..support.report import Report, listed, quoted
from ..witness.claims import STILL
from .budget import Budget
from .materials import prepare_materials
from .pieces import Piece, find_pieces
from .scenery import mark_scenery
from .shown import add_object, points_of
from .skins import bind

_SAME_SHAPE_DECIMALS = 6


def _columns(matrix: Array) -> list[float]:
    return [float(number) for number in matrix.T.flat]


def _rigid_part(matrix: Array) -> Array:
    """The same origin, and the nearest rotation."""
    left, _, right = np.linalg.svd(matrix[:3, :3])
    left[:, 2] *= np.sign(np.linalg.det(left @ right))
    rigid = matrix.copy()
    rigid[:3, :3] = left @ right
    return rigid


def _baked(piece: Piece, matrix: Array) -> Any:
    """An object with a mesh of its own, which `matrix` has been applied to."""
    mesh = piece.shown.mesh.copy()
    points, copy = carry(matrix, points_of(mesh)), add_object("piece", mesh)
    copy.shape_key_clear()
    mesh.transform(Matrix(matrix.tolist()))
    mesh.vertices.foreach_set("co", points.astype(np.float32).ravel())
    if np.linalg.det(matrix) < 0:
        mesh.flip_normals()
    if piece.shifts:
        copy.shape_key_add(name="rigc basis")
        if not mesh.uv_layers:  # Godot complains of shape keys without them
            mesh.uv_layers.new()
    for name, shift in piece.shifts.items():
        key = copy.shape_key_add(name=name, from_mix=False)
        key.data.foreach_set("co", (points + shift @ matrix[:3, :3].T).astype(np.float32).ravel())
        key.value = 0
    return copy


class _Writer:
    def __init__(self, rig: Attempt, report: Report) -> None:
        self._report = report
        self._names = {at: rig.layout.names[part] for at, part in enumerate(rig.poser.reader.parts)}
        self._shared: dict[tuple[Any, bytes], Any] = {}  # like pieces, such as a track's links, have one mesh

    def _rigid_copy(self, piece: Piece, shape: Array) -> Any:
        key = (piece.shown.mesh, (shape.round(_SAME_SHAPE_DECIMALS) + 0.0).tobytes())
        if piece.shifts:
            return _baked(piece, shape)
        if key in self._shared:
            return add_object("piece", self._shared[key])
        copy = _baked(piece, shape)
        self._shared[key] = copy.data
        return copy

    def add(self, piece: Piece, tie: Json) -> None:
        if piece.shares:
            copy, rest = _baked(piece, piece.rest), np.eye(4)
            bones = bind(copy, piece.shares, f"object {quoted(piece.name)}", self._report)
            tie["joints"] = [None if bone == STILL else self._names[bone] for bone in bones]
        else:
            rest = _rigid_part(piece.rest)
            copy = self._rigid_copy(piece, np.linalg.inv(rest) @ piece.rest)
            tie["bone"] = None if piece.bone == STILL else self._names[piece.bone]
        copy["rigc"] = json.dumps(tie | {"rest": _columns(rest)})


def _tie(piece: Piece) -> Json:
    lineage = [each.name for each in piece.shown.lineage]
    return {
        "name": piece.name,
        "instancer": piece.shown.owner.name,
        "lineage": lineage,
        "is_scenery": piece.is_scenery,
    }


def _scene_tie(rig: Attempt, metres_per_unit: float) -> Json:
    placement = stack([rig.layout.space.world])[0]
    placement[:3] *= metres_per_unit
    rests = stack(from_json(bone.get("rest", {})) for bone in rig.map["bones"])
    return {
        "placement": _columns(placement),
        "rests": {bone["name"]: _columns(rest) for bone, rest in zip(rig.map["bones"], rests, strict=True)},
    }


def _export(path: str) -> None:
    bpy.ops.export_scene.gltf(
        filepath=path,
        export_format="GLB",
        use_active_scene=True,
        export_yup=False,
        export_extras=True,
        export_animations=False,
        export_all_influences=True,
    )


def write_mesh(
    path: str, rig: Attempt, metres_per_unit: float, keeps_scenery: bool, budget: Budget, report: Report
) -> None:
    """Takes the scene in any pose, and leaves it ruined."""
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    pieces = find_pieces(rig, budget, report)
    mark_scenery(rig, pieces)
    if not keeps_scenery and (dropped := sorted({each.name for each in pieces if each.is_scenery})):
        report.note(
            "mesh", f"it is without what is left out or scenery: {listed(list(map(quoted, dropped)))}"
        )
    ties = [(piece, _tie(piece)) for piece in pieces if keeps_scenery or not piece.is_scenery]
    writer = _Writer(rig, report)

    bpy.context.scene["rigc"] = json.dumps(_scene_tie(rig, metres_per_unit))
    bpy.data.batch_remove(list(bpy.data.objects))
    for piece, tie in ties:
        writer.add(piece, tie)
    prepare_materials(rig)
    _export(path)
