"""Inside Blender: saves the files that the command and add-on tests start from."""

import runpy
import sys
from pathlib import Path

import bpy

HERE = Path(__file__).parent
runpy.run_path(str(HERE / "../../../gen/blender/headless.py"))["load_package"]()
sys.path.insert(0, str(HERE))

from kit import add, box, constrain, crane, drive, hinge, hook, key  # noqa: E402


def plain():
    hinge()


def unsupported():
    _, base, _ = hinge()
    constrain(base, "SHRINKWRAP", add("ground", "MESH"))


def scripted():
    """Has a script that runs on loading and leaves a file, and a driver that needs scripts enabled."""
    rig, base, _ = hinge()
    drive(base, "location", 0, "abs(v) % 0.7", v=(rig, '["angle"]'))
    script = bpy.data.texts.new("on_load.py")
    script.write("import bpy\nopen(bpy.data.filepath + '.ran', 'w').close()\n")
    script.use_module = True


def covered():
    _, _, jib = crane()
    for name in ("cover", "it's a $cover", "-x", "two\nlines"):
        hook(box(name), jib)


def first_draft():
    rig, *_ = crane()
    key(rig, '["luff"]', -1, 0, 1)
    return rig


def second_draft():
    rig = first_draft()
    rig.id_properties_ui("slew").update(min=-2, max=2, soft_min=-2, soft_max=2)
    add("hook", parent=rig, bone="jib")


for build in (plain, unsupported, scripted, covered, first_draft, second_draft):
    bpy.ops.wm.read_homefile(use_empty=True)
    build()
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(sys.argv[-1], build.__name__ + ".blend")))
