"""Collects shapes into one skinned mesh object."""

import math
from collections.abc import Callable

import bmesh
import bpy
from mathutils import Vector

from .materials import Material
from .shapes import Shape

Weights = Callable[[Vector], dict[str, float]]  # for a vertex, each bone's share
CREASE = math.radians(42)


class Skin:
    def __init__(self) -> None:
        self.mesh = bmesh.new()
        self.deform = self.mesh.verts.layers.deform.new()
        self.materials: dict[Material, int] = {}
        self.groups: dict[str, int] = {}

    def add(self, shape: Shape, material: Material, weights: Weights) -> None:
        vertices = [self.mesh.verts.new(point) for point in shape.vertices]
        for vertex in vertices:
            for bone, weight in weights(vertex.co).items():
                vertex[self.deform][self.groups.setdefault(bone, len(self.groups))] = weight
        for corners in shape.faces:
            face = self.mesh.faces.new([vertices[i] for i in corners])
            face.material_index = self.materials.setdefault(material, len(self.materials))
            face.smooth = shape.smooth

    def build(self, name: str, parent: bpy.types.Object) -> bpy.types.Object:
        """If it has weights, its parent is the armature that deforms it."""
        self.mesh.normal_update()
        for edge in self.mesh.edges:
            edge.smooth = edge.calc_face_angle(0) < CREASE
        body = bpy.data.objects.new(name, bpy.data.meshes.new(name))
        for bone in self.groups:
            body.vertex_groups.new(name=bone)
        for material in self.materials:
            body.data.materials.append(material.datablock())
        self.mesh.to_mesh(body.data)
        if bpy.app.version < (4, 1):  # later versions always honour sharp edges
            body.data.use_auto_smooth, body.data.auto_smooth_angle = True, math.pi
        body.parent = parent
        if self.groups:
            body.modifiers.new("Armature", "ARMATURE").object = parent
        bpy.context.scene.collection.objects.link(body)
        return body


def solid(name: str, parent: bpy.types.Object, material: Material, *shapes: Shape) -> bpy.types.Object:
    """A mesh of its own, without weights."""
    skin = Skin()
    for shape in shapes:
        skin.add(shape, material, lambda _: {})
    return skin.build(name, parent)
