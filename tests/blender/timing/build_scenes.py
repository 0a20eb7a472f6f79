"""Inside Blender: saves the scenes whose export is timed. Arguments: FOLDER"""

import runpy
import sys
from pathlib import Path

import bpy

HERE = Path(__file__).parent
runpy.run_path(str(HERE / "../../../gen/blender/headless.py"))["load_package"]()
sys.path.insert(0, str(HERE.parent / "exporter"))

from kit import armature, box, configure, custom, drive, modify  # noqa: E402


def arm():
    rig, *bones = armature({f"link {at}": f"link {at - 1}" if at % 5 else None for at in range(20)})
    for bone in bones:
        drive(bone, "rotation_euler", 0, v=custom(rig, bone.name))
        box(f"{bone.name} cover", rig, bone.name)
    return rig


def copies(count):
    """Linked to the scene all at once, which is far quicker."""
    mesh, collection = box("first").data, bpy.data.collections.new("many")
    objects = [bpy.data.objects.new(f"copy {at:05}", mesh) for at in range(count)]
    for at, each in enumerate(objects):
        collection.objects.link(configure(each, location=(at % 150, at // 150, 0)))
    bpy.context.scene.collection.children.link(collection)
    return objects


def grid(rig):
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=1413, y_subdivisions=1413)
    return configure(bpy.context.object, parent=rig)


def alone():
    arm()


def among_20000_still_objects():
    arm()
    copies(20000)


def with_2000_driven_objects():
    speed = custom(arm(), "speed")
    for each in copies(2000):
        drive(each, "rotation_euler", 2, v=speed)


def with_2000000_riding_vertices():
    configure(grid(arm()), parent_type="BONE", parent_bone="link 4")


def with_2000000_skinned_vertices():
    mesh = grid(arm())
    count = len(mesh.data.vertices)
    for at in range(4):
        mesh.vertex_groups.new(name=f"link {at}").add(
            range(at * count // 5, (at + 2) * count // 5), 0.5, "REPLACE"
        )
    modify(mesh, "ARMATURE", object=mesh.parent)


for build in (
    alone,
    among_20000_still_objects,
    with_2000_driven_objects,
    with_2000000_riding_vertices,
    with_2000000_skinned_vertices,
):
    bpy.ops.wm.read_homefile(use_empty=True)
    build()
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(sys.argv[-1], build.__name__ + ".blend")), compress=False)
