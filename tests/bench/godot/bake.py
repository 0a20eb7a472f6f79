"""Inside Blender: bakes the tractor's drive into a .glb, as a game would without rigc.

Arguments: its map, and the file to write. frames.gd has the same motion.
"""

import json
import math
import sys
from pathlib import Path

import bpy

FPS, SECONDS = 30, 2
DRIVING = ("steering", "axle", "wheel_spin", "rear_hitch", "pto")

map_path, output = sys.argv[sys.argv.index("--") + 1 :]
scene, rig = bpy.context.scene, bpy.data.objects["maxxum_150_rig"]
scene.render.fps, scene.frame_start, scene.frame_end = FPS, 0, FPS * SECONDS
for control in json.loads(Path(map_path).read_text())["controls"]:
    for frame in range(scene.frame_end + 1) if control["name"].startswith(DRIVING) else []:
        share = 0.5 + 0.5 * math.sin(math.tau * frame / scene.frame_end)
        rig[control["name"]] = control["min"] + share * (control["max"] - control["min"])
        rig.keyframe_insert(f'["{control["name"]}"]', frame=frame)
bpy.ops.export_scene.gltf(filepath=output, export_format="GLB", export_animation_mode="SCENE")
