"""Inside Blender: runs the named cases, each on an empty scene and in a folder of its own."""

import importlib
import json
import os
import runpy
import sys
import traceback
from pathlib import Path

import bpy

HERE = Path(__file__).parent
runpy.run_path(str(HERE / "../../../gen/blender/headless.py"))["load_package"]()
sys.path.insert(0, str(HERE))

folder, *cases = sys.argv[sys.argv.index("--") + 1 :]
for case in cases:
    module, name = case.split(".")
    Path(folder, case).mkdir()
    os.chdir(Path(folder, case))
    bpy.ops.wm.read_homefile(use_empty=True)
    failure = None
    try:
        getattr(importlib.import_module(module), name)()
    except Exception:
        failure = traceback.format_exc()
    Path("outcome").write_text(json.dumps({"failure": failure}))
