"""Inside Blender: records what each x.blend shows in the random test poses of x.json, as x.poses.json.

Arguments: the files, then --plain and the stems for which Blender's glTF exporter also writes x.plain.glb.
"""

import json
import sys
from pathlib import Path

import bpy
import numpy as np

POSES = 4


def set_control(control, value):
    if "source" in control:
        kind = {"int": int, "bool": bool}.get(control.get("type"), float)
        exec(f"bpy.data.{control['source']} = {kind(value)}")
    elif control["name"] == "frame":
        bpy.context.scene.frame_set(int(value // 1), subframe=value % 1)


def is_rendered(instance):
    item = instance.object.original
    if instance.is_instance:
        return True
    is_original = item.parent and item.parent.instance_type == "FACES"
    return not is_original and (item.show_instancer_for_render or not item.is_instancer)


def shown():
    """Each object's points, in metres with Y up, and the names of those that are hidden."""
    units = bpy.context.scene.unit_settings
    to_engine = units.scale_length * np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0]])
    widgets = {bone.custom_shape for item in bpy.data.objects if item.pose for bone in item.pose.bones}
    meshes, hidden = {}, set()
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        item, mesh = each.object.original, each.object.data
        if each.object.type != "MESH" or item in widgets or item.name.startswith("scenery"):
            continue
        if mesh.polygons and is_rendered(each):
            points = np.array([(*vertex.co, 1) for vertex in mesh.vertices])
            meshes.setdefault(item.name, []).extend((points @ (to_engine @ each.matrix_world).T).tolist())
            hidden |= {item.name} if item.hide_render else set()
    return {"meshes": meshes, "hidden": sorted(hidden)}


def record(rig, pose):
    values = {
        each["name"]: pose["controls"].get(each["name"], each.get("default", 0)) for each in rig["controls"]
    }
    for control in rig["controls"]:
        set_control(control, values[control["name"]])
    for _ in range(3):  # constraints may read the update before
        for block in (*bpy.data.objects, *bpy.data.armatures, *bpy.data.scenes):
            block.update_tag()
        bpy.context.view_layer.update()
    return {"controls": values, **shown()}


def export_plainly(path):
    bpy.data.batch_remove([each for each in bpy.data.objects if each.name.startswith("scenery")])
    for keyed in (mesh for mesh in bpy.data.meshes if mesh.shape_keys):
        keyed.uv_layers.new()  # or Godot complains of it
    bpy.ops.export_scene.gltf(filepath=str(path), export_format="GLB")


divide = sys.argv.index("--plain")
for blend in map(Path, sys.argv[sys.argv.index("--") + 1 : divide]):
    bpy.ops.wm.open_mainfile(filepath=str(blend))
    rig_map = json.loads(blend.with_suffix(".json").read_text(encoding="utf-8"))
    for holder in bpy.data.objects:
        if holder.animation_data:
            holder.animation_data.action = None
    poses = [record(rig_map, pose) for pose in rig_map["test_poses"][-POSES:]]
    blend.with_suffix(".poses.json").write_text(json.dumps(poses))
    if blend.stem in sys.argv[divide:]:
        export_plainly(blend.with_suffix(".plain.glb"))
