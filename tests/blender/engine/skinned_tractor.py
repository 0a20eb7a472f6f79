"""Models the tractor, exports it as glTF, and records where Blender skins its vertices in one pose.

Usage: blender -b --python skinned_tractor.py -- CONTROLS_JSON FOLDER
"""

import json
import runpy
import sys
from pathlib import Path

import bpy

controls, folder = json.loads(sys.argv[-2]), Path(sys.argv[-1])
sys.argv[-2:] = ["--", str(folder / "maxxum_150.blend")]
runpy.run_path(str(Path(__file__).parents[3] / "rigs/blender/maxxum_150.py"), run_name="__main__")

mesh = bpy.data.objects["maxxum_150"]
bpy.data.batch_remove([item for item in bpy.data.objects if item.type == "MESH" and item != mesh])
bpy.ops.export_scene.gltf(
    filepath=str(folder / "tractor.glb"), export_format="GLB", export_animations=False, export_normals=False
)

for name, value in controls.items():
    mesh.parent[name] = float(value)
mesh.parent.update_tag()
posed = mesh.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices
vertices = [
    {"rest": list(rest.co), "posed": list(moved.co), "bone": mesh.vertex_groups[rest.groups[0].group].name}
    for rest, moved in zip(mesh.data.vertices, posed, strict=True)
]
(folder / "vertices.json").write_text(json.dumps(vertices))
