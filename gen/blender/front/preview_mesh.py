"""Writes the mesh that `rigc preview` draws, as a binary glTF.

Each visible object is baked to a mesh in rig space, as it stands when its bones are at rest, so that the
viewer has only to apply the deformations that the generated C gives. These extras tell it how:

    rigc_bone      on a rigid object: the bone that carries it
    rigc_joints    on a skinned object: the bones behind the joints "0", "1", ...
    rigc_part      the part that the object belongs to
    rigc_swatches  marks an object that is not drawn, and only brings the variants' materials along
"""

import json
from collections.abc import Iterator
from typing import Any

import bpy
from mathutils import Matrix, Vector

from ..find.space import metres_per_unit

SCENERY_SIZE = 4  # still objects this many times the size of the moving ones are floors and backdrops


class Bones:
    """Finds the map's bones from Blender's objects and pose bones."""

    def __init__(self, rig_map: dict[str, Any], armature: "bpy.types.Object | None") -> None:
        in_metres = Matrix.Scale(metres_per_unit(bpy.context.scene), 4)
        self.to_rig = armature.matrix_world.inverted_safe() if armature else in_metres
        self.names: dict[tuple[str, str], str] = {}  # by object and pose bone; the latter may be empty
        in_blender = {bone["name"]: bone.get("blender_name", bone["name"]) for bone in rig_map["bones"]}
        for bone in rig_map["bones"]:
            name = in_blender[bone["name"]]
            if bone.get("kind") == "object":
                self.names[name, ""] = bone["name"]
            elif "armature" in bone:
                self.names[in_blender[bone["armature"]], name] = bone["name"]
            elif armature:
                self.names[armature.name, name] = bone["name"]

    def carrier(self, item: bpy.types.Object) -> tuple[str | None, Matrix]:
        """The bone that moves an object, if any, and the matrix from the world to that bone's rest pose."""
        while item:
            if (item.name, "") in self.names:
                return self.names[item.name, ""], self.to_rig
            parent = item.parent
            if parent and item.parent_type == "BONE" and (parent.name, item.parent_bone) in self.names:
                pose, world = parent.pose.bones[item.parent_bone], parent.matrix_world
                undo = world @ pose.bone.matrix_local @ (world @ pose.matrix).inverted_safe()
                return self.names[parent.name, pose.name], self.to_rig @ undo
            item = parent
        return None, self.to_rig

    def skin(self, item: bpy.types.Object) -> dict[int, str]:
        """Switches off the Armature modifiers that the viewer stands in for. Gives each group's bone."""
        groups = {}
        for modifier in item.modifiers:
            rig = modifier.object if modifier.type == "ARMATURE" and modifier.show_viewport else None
            if rig and modifier.use_vertex_groups:
                for group in item.vertex_groups:
                    name = self.names.get((rig.name, group.name))
                    if name is not None and rig.data.bones[group.name].use_deform:
                        groups[group.index] = name
                        modifier.show_viewport = False
        return groups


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


def evaluated_meshes(items: list[bpy.types.Object]) -> Iterator[tuple[bpy.types.Object, bpy.types.Mesh]]:
    """World-space copies of the objects' geometry and of what they instance, each with its owner."""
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
            place(mesh, instance.matrix_world)
            yield owner, mesh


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


def write_glb(path: str, rig_map: dict[str, Any], armature: "bpy.types.Object | None") -> None:
    """Takes the scene at its default controls, and leaves it ruined. `armature` defines rig space."""
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    bones, parts = Bones(rig_map, armature), part_names(rig_map)
    items = drawn_objects(parts)
    skins = {item: bones.skin(item) for item in items}
    baked = []
    for owner, mesh in evaluated_meshes(items):
        carrier, to_rest = bones.carrier(owner)
        place(mesh, to_rest)
        baked.append((owner.name, mesh, carrier, skins[owner], part_of(owner, parts)))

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
    add_swatches(rig_map)
    export_scene(path)
