"""Inside Blender: evaluates the open file once in each test pose, and reads nothing. Arguments: POSES.json"""

import json
import sys
from pathlib import Path

import bpy

rig = bpy.data.objects["Rig"]
for controls in json.loads(Path(sys.argv[-1]).read_text()):
    for name, value in controls.items():
        rig[name] = float(value)
    rig.update_tag()
    bpy.context.view_layer.update()
