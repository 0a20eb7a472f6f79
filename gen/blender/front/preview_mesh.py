"""Writes the mesh that `rigc preview` draws, as a binary glTF.

Each visible object is baked to a mesh in rig space, as it stands when its bones are at rest, so that the
viewer has only to apply the deformations that the generated C gives. These extras tell it how:

    rigc_bone      on a rigid object: the bone that carries it
    rigc_joints    on a skinned object: the bones behind the joints "0", "1", ...
    rigc_part      the part that the object belongs to
    rigc_swatches  marks an object that is not drawn, and only brings the variants' materials along
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

from ..attempt import Attempt
from ..find.instances import source_of
from ..read.nodes import Node
from ..witness.claims import STILL, Claims

SCENERY_SIZE = 4  # still objects this many times the size of the moving ones are floors and backdrops


@dataclass(frozen=True)
class Shown:
    owner: bpy.types.Object  # in the scene
    source: bpy.types.Object  # the owner, or what it instances
    matrix: Matrix  # to the world
    mesh: bpy.types.Mesh


class Bones:
    """Finds the map's bones for what Blender shows."""

    def __init__(self, rig: Attempt) -> None:
        self._reader = rig.poser.reader
        self._claims = Claims(rig.map, rig.layout, self._reader.parts, rig.contents)
        self._names = [rig.layout.names[part] for part in self._reader.parts]

    def undo_skin(self, item: bpy.types.Object) -> None:
        """Switches off the Armature modifiers that the viewer stands in for."""
        for modifier in item.modifiers:
            if (
                modifier.type == "ARMATURE"
                and modifier.use_vertex_groups
                and self._has_bones(modifier.object)
            ):
                modifier.show_viewport = False

    def _has_bones(self, armature: Any) -> bool:
        return any(source_of(part).object == armature for part in self._reader.parts if source_of(part).bone)

    def bindings(self, shown: Iterable[Shown]) -> Iterator[tuple[str | None, Matrix, dict[int, str]]]:
        """For each: the bone that carries it, if any; the matrix from the world to that bone's rest pose; and
        the bone of each vertex group that deforms it.
        """
        to_rests = np.linalg.pinv(self._claims.deformations(self._reader.read())) @ self._reader.from_world
        for each in shown:
            way = self._claims.way_to(each.owner, each.source, np.array(each.matrix))
            bone = self._claims.carrier(way, Node(each.source if way else each.owner))
            skin = self._claims.skin(way, each.source) if way or each.source == each.owner else {}
            groups = {group: self._names[joint] for group, joint in skin.items()}
            yield None if bone == STILL else self._names[bone], Matrix(to_rests[bone].tolist()), groups


def lineage(item: bpy.types.Object) -> Iterator[bpy.types.Object]:
    while item:
        yield item
        item = item.parent


def part_names(rig_map: dict[str, Any]) -> set[str]:
    members = [member for group in rig_map.get("part_groups", {}).get("groups", []) for member in group]
    return {name for member in members for name in (member["part"], *member.get("links", []))}


def part_of(item: bpy.types.Object, parts: set[str]) -> str | None:
    return next((owner.name for owner in lineage(item) if owner.name in parts), None)


def drawn_objects(parts: set[str]) -> list[bpy.types.Object]:
    """What a render would show, without the bones' widgets, and every part, hidden or not."""
    everything = list(bpy.context.view_layer.objects)
    widgets = {bone.custom_shape for item in everything if item.pose for bone in item.pose.bones}
    for item in everything:
        if part_of(item, parts):
            item.hide_viewport = item.hide_render = False
            item.hide_set(False)
    bpy.context.view_layer.update()
    return [
        item for item in everything if item.visible_get() and not item.hide_render and item not in widgets
    ]


def evaluated_meshes(items: list[bpy.types.Object]) -> Iterator[Shown]:
    """Copies of the objects' geometry and of what they instance."""
    graph = bpy.context.evaluated_depsgraph_get()
    wanted = set(items)
    for instance in graph.object_instances:
        source = instance.object
        owner = (instance.parent if instance.is_instance else source).original
        # The surface of a curve or text also comes as an instance of type MESH.
        if owner in wanted and source.type == "MESH" and source.data.polygons:
            mesh = source.data.copy()
            for index, slot in enumerate(source.material_slots[: len(mesh.materials)]):
                mesh.materials[index] = slot.material and slot.material.original
            yield Shown(owner, source.original, instance.matrix_world.copy(), mesh)


def place(mesh: bpy.types.Mesh, matrix: Matrix) -> None:
    mesh.transform(matrix)
    if matrix.is_negative:
        mesh.flip_normals()


def bind(copy: bpy.types.Object, groups: dict[int, str], carrier: str | None) -> None:
    """Skins a copy to an armature of its own. Vertices that no bone weighs stay with the carrier."""
    joints: dict[str | None, int] = {}
    weights = []
    shares: list[tuple[str | None, float]]
    for vertex in copy.data.vertices:
        shares = [(groups[g.group], g.weight) for g in vertex.groups if g.group in groups and g.weight > 0]
        for bone, weight in shares or [(carrier, 1.0)]:
            weights.append((joints.setdefault(bone, len(joints)), vertex.index, weight))
    copy.vertex_groups.clear()
    fresh = [copy.vertex_groups.new(name=str(index)) for index in joints.values()]
    for joint, index, weight in weights:
        fresh[joint].add([index], weight, "REPLACE")

    skeleton = add_object("skeleton", bpy.data.armatures.new("skeleton"))
    bpy.context.view_layer.objects.active = skeleton
    bpy.ops.object.mode_set(mode="EDIT")
    for group in fresh:
        skeleton.data.edit_bones.new(group.name).tail = (0, 1, 0)
    bpy.ops.object.mode_set(mode="OBJECT")
    copy.parent = copy.modifiers.new("skin", "ARMATURE").object = skeleton
    copy["rigc_joints"] = json.dumps(list(joints))


def add_object(name: str, data: bpy.types.ID) -> bpy.types.Object:
    item = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(item)
    return item


def add_swatches(rig_map: dict[str, Any]) -> None:
    finishes = rig_map.get("variants", {}).get("finishes", [])
    for name in sorted({name for finish in finishes for name in finish["materials"].values()}):
        if name in bpy.data.materials:
            mesh = bpy.data.meshes.new("swatch")
            mesh.from_pydata([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [], [(0, 1, 2)])
            mesh.uv_layers.new()
            mesh.materials.append(bpy.data.materials[name])
            add_object("swatch", mesh)["rigc_swatches"] = 1


def size(copies: list[bpy.types.Object]) -> float:
    corners = [corner for copy in copies for corner in copy.bound_box]
    return float(Vector([max(axis) - min(axis) for axis in zip(*corners, strict=True)]).length)


def remove_scenery(copies: list[bpy.types.Object]) -> None:
    moving = [copy for copy in copies if "rigc_bone" in copy or "rigc_joints" in copy]
    if moving:
        bpy.context.view_layer.update()
        limit = SCENERY_SIZE * size(moving)
        for copy in set(copies) - set(moving):
            if size([copy]) > limit:
                bpy.data.objects.remove(copy)


def export_scene(path: str) -> None:
    bpy.ops.export_scene.gltf(
        filepath=path,
        export_format="GLB",
        use_active_scene=True,
        export_yup=False,
        export_extras=True,
        export_animations=False,
        export_morph=False,
    )


def write_glb(path: str, rig: Attempt) -> None:
    """Takes the scene in any pose, and leaves it ruined."""
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    bones, parts = Bones(rig), part_names(rig.map)
    items = drawn_objects(parts)
    for item in {mesh for meshes in rig.contents.skins.values() for mesh in meshes}:
        bones.undo_skin(item)
    shown = list(evaluated_meshes(items))
    baked = []
    for each, (carrier, to_rest, groups) in zip(shown, bones.bindings(shown), strict=True):
        place(each.mesh, to_rest @ each.matrix)
        baked.append((each.owner.name, each.mesh, carrier, groups, part_of(each.owner, parts)))

    bpy.data.batch_remove(list(bpy.data.objects))
    copies = [add_object(name, mesh) for name, mesh, *_ in baked]
    for copy, (_, _, carrier, groups, part) in zip(copies, baked, strict=True):
        if groups:
            bind(copy, groups, carrier)
        elif carrier is not None:
            copy["rigc_bone"] = carrier
        if part is not None:
            copy["rigc_part"] = part
    remove_scenery(copies)
    add_swatches(rig.map)
    export_scene(path)
