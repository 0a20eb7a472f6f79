"""Inside Blender: saves the rigs of the bundled Add Camera Rigs add-on, if this Blender has it."""

import sys
from pathlib import Path

import addon_utils
import bpy

if any(module.__name__ == "add_camera_rigs" for module in addon_utils.modules()):
    for mode in ("CRANE", "2D"):
        bpy.ops.wm.read_homefile(use_empty=True)
        addon_utils.enable("add_camera_rigs", default_set=True)
        bpy.ops.object.build_camera_rig(mode=mode)
        bpy.ops.wm.save_as_mainfile(filepath=str(Path(sys.argv[-1], mode + ".blend")))
