"""Builds a scene with every way in which a mesh can follow a rig, and records where Blender poses them.

Arguments: the .blend to write, the JSON to write, and `one`, `two` or `instanced` armatures.
"""

import json
import sys
from pathlib import Path

import bpy
from mathutils import Euler, Matrix

BLEND, EXPECTED, ARMATURES = sys.argv[sys.argv.index("--") + 1 :]
TURN = 0.7


def add(name, data, location, parent=None):
    item = bpy.data.objects.new(name, data)
    item.location, item.parent = location, parent
    bpy.context.scene.collection.objects.link(item)
    return item


def wedge(name, location, parent=None, size=0.3):
    """Its material has its name too, by which the test knows it."""
    mesh = bpy.data.meshes.new(name)
    corners = [(0, 0, 0), (size, 0, 0), (0, 2 * size, 0), (0, 0, size / 2)]
    mesh.from_pydata(corners, [], [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)])
    mesh.materials.append(bpy.data.materials.new(name))
    return add(name, mesh, location, parent)


def drive(owner, channel, index, expression):
    owner.rotation_mode = "XYZ"
    driver = owner.driver_add(channel, index).driver
    driver.expression = expression
    target = driver.variables.new().targets[0]
    target.id_type, target.id, target.data_path = "SCENE", bpy.context.scene, '["turn"]'


def arm(name, location):
    """Two bones that are away from their rest pose even at the default controls."""
    rig = add(name, bpy.data.armatures.new(name), location)
    rig.rotation_euler, rig.scale = (1.2, 0.3, -0.5), (1.5, 1.5, 1.5)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    upper, lower = rig.data.edit_bones.new("upper"), rig.data.edit_bones.new("lower")
    upper.tail, lower.head, lower.tail, lower.parent = (0, 0, 1), (0, 0, 1), (0.5, 0, 1.5), upper
    bpy.ops.object.mode_set(mode="OBJECT")
    drive(rig.pose.bones["upper"], "rotation_euler", 0, "var + 0.4")
    drive(rig.pose.bones["lower"], "scale", 1, "1.2 + var")

    skin = wedge(f"{name} skin", (0.1, 0, 0.8), rig)
    skin.modifiers.new("Mirror", "MIRROR")
    skin.modifiers.new("Armature", "ARMATURE").object = rig
    skin.vertex_groups.new(name="upper").add([0, 1], 0.3, "REPLACE")
    skin.vertex_groups.new(name="lower").add([1, 2], 0.5, "REPLACE")  # vertex 3 has no weight
    for label, ignored in (("rider", 0), ("ignored rider", 1)):
        rider = wedge(f"{name} {label}", (0.2, 0.1, ignored), rig)
        rider.parent_type, rider.parent_bone, rider["rigc_ignore"] = "BONE", "lower", ignored
    rig.pose.bones["upper"].custom_shape = wedge(f"{name} widget", (0, 0, 0))


def instance_all(location):
    """Moves everything so far into a collection, which an Empty then shows."""
    collection = bpy.data.collections.new("machine")
    for item in list(bpy.context.scene.objects):
        collection.objects.link(item)
        bpy.context.scene.collection.objects.unlink(item)
    holder = add("holder", None, location)
    holder.instance_type, holder.instance_collection = "COLLECTION", collection
    drive(holder, "rotation_euler", 1, "0.5 + var")


def posed_meshes():
    return {
        each.object.name: [list(each.matrix_world @ vertex.co) for vertex in each.object.data.vertices]
        for each in bpy.context.evaluated_depsgraph_get().object_instances
        if each.object.type == "MESH" and not each.object.name.endswith(("widget", "floor", "cutter"))
    }


bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene["turn"] = 0.0
arm("A", (1, 2, 0.5))
if ARMATURES == "instanced":
    bpy.data.objects.remove(bpy.data.objects["A widget"])
    instance_all((0, 1, 2))
if ARMATURES == "two":
    arm("B", (-1, 0, 0))
lever = wedge("lever", (0, -1, 0))
drive(lever, "rotation_euler", 2, "0.2 - var")
wedge("mirrored knob", (0.5, 0, 0), lever).matrix_basis @= Matrix.LocRotScale(
    None, Euler((0, 1, 0)), (-1, 2, 1)
)
wedge("base", (0, 0, -1))
wedge("floor", (0, 0, -2), size=200)
wedge("cutter", (0, 0, 0), lever).hide_render = True
bpy.ops.wm.save_as_mainfile(filepath=BLEND)

scene["turn"] = TURN
scene.update_tag()
bpy.context.view_layer.update()
Path(EXPECTED).write_text(json.dumps({"turn": TURN, "meshes": posed_meshes()}))
