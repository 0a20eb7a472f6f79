"""Inside Blender: saves the files that the command and add-on tests start from."""

import runpy
import sys
from pathlib import Path

import bpy

HERE = Path(__file__).parent
runpy.run_path(str(HERE / "../../../gen/blender/headless.py"))["load_package"]()
sys.path.insert(0, str(HERE))

from kit import add, box, configure, constrain, crane, drive, hinge, hook, key  # noqa: E402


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


def _in_a_cycle(name, reading, **variables):
    """Its driver reads the channel that it sets, to no effect. So only the compiler refuses it."""
    mesh = box(name)
    own = {"id": mesh, "transform_type": "LOC_X"}
    drive(mesh, "location", 0, f"0*own + {reading}/100", own=own, **variables)


def _needle(name, reading, **variables):
    """The C is exact here, and Blender is not: it measures a small Rotational Difference in float."""
    pivot = add(name + " pivot")
    drive(pivot, "rotation_euler", 0, f"0.0003 + 0*{reading}", **variables)
    driver = drive(box(name), "location", 0, "10*gap").driver
    gap = configure(driver.variables.new(), name="gap", type="ROTATION_DIFF")
    gap.targets[0].id, gap.targets[1].id = pivot, add(name + " datum")


def odd_scenery():
    """Of three things beside the crane, one is refused, one misses its poses and one holds only in double."""
    crane()
    _in_a_cycle('tram: "7"', "frame")
    _needle("needle", "frame")
    drive(box("fan"), "rotation_euler", 2, "100*acos(1 - frame*frame/2e8)")
    key(box("cloud"), "location", 0, 0, 1)


def odd_parts():
    slew = crane()[0], '["slew"]'
    _in_a_cycle("trolley", "v", v=slew)
    _needle("needle", "v", v=slew)


def first_draft():
    rig, *_ = crane()
    key(rig, '["luff"]', -1, 0, 1)
    return rig


def second_draft():
    rig = first_draft()
    rig.id_properties_ui("slew").update(min=-2, max=2, soft_min=-2, soft_max=2)
    add("hook", parent=rig, bone="jib")


for build in (plain, unsupported, scripted, covered, odd_scenery, odd_parts, first_draft, second_draft):
    bpy.ops.wm.read_homefile(use_empty=True)
    build()
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(sys.argv[-1], build.__name__ + ".blend")))
