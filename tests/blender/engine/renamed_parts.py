"""Saves a machine whose names importers rewrite: as a map, as glTF, and where its meshes stand in one pose.

Each mesh is a cube of a size of its own, by which a test knows it after import.
Usage: blender -b --python renamed_parts.py -- FOLDER UNIT_SCALE
"""

import json
import runpy
import sys
from pathlib import Path

import bpy
from mathutils import Vector

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "exporter"))
runpy.run_path(str(HERE.parents[2] / "gen/blender/headless.py"))["load_package"]()
from kit import add, armature, box, constrain, custom, drive  # noqa: E402

folder = Path(sys.argv[-2])
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.unit_settings.scale_length = float(sys.argv[-1])
body = box("body", size=0.1)

# A bone, a mesh and their armature of one name, beside a bone that has that name's number.
loader, arm, bucket, other = armature({"Arm.L": None, "Bucket": "Arm.L", "Bucket_2": "Arm.L"}, "Loader")
for number, bone in enumerate((arm, bucket, other)):
    drive(bone, "rotation_euler", 0, v=custom(body, f"joint_{number}"))
    box(bone.name, loader, bone.name, size=0.2 + 0.1 * number)

# One bone name in two armatures. The second aims at an Empty, which no skeleton has.
for number, side in enumerate(("Left", "Right")):
    door, bone = armature({"Bone": None}, side, location=(0, 2 + number, 0))
    box(f"{side} door", door, "Bone", size=0.5 + 0.1 * number)
    if number:
        handle = add("Handle", location=(0, 4, 1))
        drive(handle, "location", 0, v=custom(body, "handle"))
        constrain(bone, "DAMPED_TRACK", handle)
    else:
        drive(bone, "rotation_euler", 2, v=custom(body, "door"))

wheel = box("front_wheel", body, size=0.7, location=(1, -1, 0))
drive(wheel, "rotation_euler", 1, v=custom(body, "roll"))
box("hub.001", wheel, size=0.8, location=(0.3, 0, 0))

bpy.context.view_layer.update()
bpy.ops.wm.save_as_mainfile(filepath=str(folder / "parts.blend"))
for skeleton in bpy.data.armatures:
    skeleton.pose_position = "REST"  # 3.4 writes bones at rest, but the meshes on them as they are posed
bpy.context.view_layer.update()
bpy.ops.export_scene.gltf(filepath=str(folder / "parts.glb"), export_animations=False, export_normals=False)

bpy.ops.wm.open_mainfile(filepath=bpy.data.filepath)
body = bpy.data.objects["body"]
names = ["joint_0", "joint_1", "joint_2", "door", "handle", "roll"]
controls = {name: 0.9 - 0.13 * number for number, name in enumerate(names)}
for name, value in controls.items():
    body[name] = value
body.update_tag()
bpy.context.view_layer.update()
corners = {}
for mesh in (each for each in bpy.data.objects if each.type == "MESH"):
    half = mesh.data.vertices[-1].co.x
    x, y, z = mesh.matrix_world @ Vector((half, -half, half))
    corners[round(20 * half)] = x, z, -y
(folder / "pose.json").write_text(json.dumps({"controls": controls, "corners": corners}))
