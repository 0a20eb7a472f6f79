"""Vertex parents and vertex groups as targets, and the bones that move those vertices."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..support.arrays import Array
from ..support.report import UnsupportedError, quoted
from .animation import Animation
from .contents import armatures_of
from .nodes import Node, Target
from .properties import Property

Weights = dict[Node, float]  # by bone, or by the mesh itself; they add up to 1

LEAST_WEIGHT = 1e-4  # Blender leaves a vertex with less where it is
_IDLE_MODIFIERS = ("WEIGHTED_NORMAL", "NORMAL_EDIT", "UV_PROJECT", "UV_WARP", "COLLISION")


def group_weights(data: Any, group: int) -> dict[int, float]:
    """By vertex, of a mesh."""
    members = ((vertex.index, each) for vertex in data.vertices for each in vertex.groups)
    return {index: each.weight for index, each in members if each.group == group and each.weight > 0}


def group_mean(data: Any, members: dict[int, float], name: str) -> Array:
    """The weighted mean of the vertices' "co" or "normal"."""
    return np.average([getattr(data.vertices[at], name) for at in members], 0, list(members.values()))


def _bone_weights(mesh: Node, index: int) -> Weights:
    groups, bones = mesh.object.vertex_groups, mesh.skin.object.pose.bones if mesh.skin else {}
    own = [each for each in mesh.object.data.vertices[index].groups if each.group < len(groups)]
    named = ((bones.get(groups[each.group].name), each.weight) for each in own if each.weight > 0)
    weights = {Node(bone.id_data, bone): weight for bone, weight in named if bone and bone.bone.use_deform}
    total = sum(weights.values())
    return {bone: weight / total for bone, weight in weights.items()} if total > LEAST_WEIGHT else {mesh: 1.0}


@dataclass(frozen=True, eq=False)
class Vertices:
    mesh: Node
    group: int | None  # None for a parent's one or three vertices
    members: list[tuple[int, float]]  # each vertex, with its weight in the group
    skin: dict[int, Weights]  # by vertex; empty if no bone deforms the mesh
    gives_normal: bool = False  # something reads the group's orientation

    def carriers(self) -> list[Node]:
        return list(dict.fromkeys(node for weights in self.skin.values() for node in weights))

    def targets(self) -> list[Target]:
        return [Target(node, "constraint", ()) for node in self.carriers()]


def _check_shape_keys(mesh: Node, indices: list[int], animation: Animation) -> None:
    """On a rigid mesh, Blender's own evaluation takes care of a key that stays as it is."""
    keys = mesh.object.data.shape_keys
    for key in keys.key_blocks[1:] if keys else ():
        counts = animation.changes(Property(key, "value")) or (mesh.skin and key.value)
        if counts and not key.mute and any(key.data[at].co != key.relative_key.data[at].co for at in indices):
            raise UnsupportedError(f"the shape key {quoted(key.name)} moves those vertices")


def _check_skin(mesh: Node) -> None:
    modifiers = [each for each in mesh.object.modifiers if each.show_viewport]
    for each in modifiers:
        if each.type not in ("ARMATURE", *_IDLE_MODIFIERS):
            raise UnsupportedError(
                f"that skinned mesh has the modifier {quoted(each.name)}, which must be applied"
            )
    is_plain = len(armatures_of(mesh.object)) == 1 and all(
        each.use_vertex_groups
        and not (each.use_bone_envelopes or each.use_deform_preserve_volume or each.vertex_group)
        for each in modifiers
        if each.type == "ARMATURE"
    )
    if not is_plain:
        raise UnsupportedError("that mesh needs one Armature modifier, with Vertex Groups alone")


def is_deformed(mesh: Node) -> bool:
    own = mesh.object
    is_on = own.parent_type == "ARMATURE" or any(
        each.type == "ARMATURE" and each.show_viewport for each in own.modifiers
    )
    return bool(is_on and mesh.skin and mesh.skin.bones())


def _read_skin(mesh: Node, indices: list[int], animation: Animation) -> dict[int, Weights]:
    if not mesh.is_object("MESH"):
        return {}
    if any(at >= len(mesh.object.data.vertices) for at in indices):
        raise UnsupportedError("a vertex of its parent is gone")
    _check_shape_keys(mesh, indices, animation)
    if not is_deformed(mesh):
        return {}
    _check_skin(mesh)
    return {at: _bone_weights(mesh, at) for at in indices}


def read_vertex_parent(child: Node, animation: Animation) -> Vertices:
    """Raises UnsupportedError."""
    mesh = Node(child.object.parent)
    indices = list(child.object.parent_vertices)[: 3 if child.object.parent_type == "VERTEX_3" else 1]
    try:
        return Vertices(mesh, None, [(at, 1.0) for at in indices], _read_skin(mesh, indices, animation))
    except UnsupportedError as error:
        raise UnsupportedError(
            f"it has a vertex parent, on {quoted(mesh.name)}, but {error}; or parent it to a bone instead"
        ) from None


def _check_normal(vertices: Vertices) -> None:
    """Those of the faces around the group make its normal."""
    faces = [face.vertices[:] for face in vertices.mesh.object.data.polygons]
    around = {at for face in faces if not vertices.skin.keys().isdisjoint(face) for at in face}
    carriers = {node for at in around for node in _bone_weights(vertices.mesh, at)}.union(vertices.carriers())
    if len(carriers) > 1 or any(node.bone and node.bone.bone.bbone_segments > 1 for node in carriers):
        raise UnsupportedError(
            "its orientation can be read only where one plain bone moves the group and the faces around it"
        )
    sizes = vertices.mesh.object.matrix_world.to_scale()
    if not math.isclose(min(sizes), max(sizes), rel_tol=1e-5):
        raise UnsupportedError("its orientation can be read only once that skinned mesh's scale is applied")


def read_vertex_group(mesh: Node, name: str, gives_normal: bool, animation: Animation) -> Vertices:
    """Raises UnsupportedError."""
    try:
        if not mesh.is_object("MESH"):
            raise UnsupportedError("only a mesh's vertex groups are supported")
        group = mesh.object.vertex_groups[name].index
        members = group_weights(mesh.object.data, group)
        if not members:
            raise UnsupportedError("it is empty")
        skin = _read_skin(mesh, list(members), animation)
        vertices = Vertices(mesh, group, list(members.items()), skin, gives_normal)
        if skin and gives_normal:
            _check_normal(vertices)
    except UnsupportedError as error:
        raise UnsupportedError(
            f"it targets the vertex group {quoted(name)} of {quoted(mesh.name)}, but {error};"
            " or target a bone or an Empty instead"
        ) from None
    return vertices
