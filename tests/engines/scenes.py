"""Inside Blender: saves the scenes that engines get wrong. Arguments: a folder, and the scenes' names.

An object whose name starts with "scenery" must not reach the engine.
"""

import runpy
import sys
from pathlib import Path

import bpy

TESTS = Path(__file__).resolve().parent.parent
runpy.run_path(str(TESTS.parent / "gen/blender/headless.py"))["load_package"]()
sys.path.insert(0, str(TESTS / "blender/exporter"))

from kit import (  # noqa: E402
    add,
    armature,
    box,
    collect,
    configure,
    constrain,
    custom,
    drive,
    instance,
    modify,
)


def material(mesh, name, colour=(0.8, 0.8, 0.8, 1)):
    """Gives its main shader's sockets. With no mesh, it is kept for a variant."""
    made = configure(bpy.data.materials.new(name), use_nodes=True, use_fake_user=True)
    if mesh:
        mesh.data.materials.append(made)
    sockets = made.node_tree.nodes["Principled BSDF"].inputs
    sockets["Base Color"].default_value = colour
    return sockets


def skinned(name, rig, weights, **settings):
    """`weights` has each bone's, from the box's first vertex on."""
    mesh = box(name, rig, **settings)
    modify(mesh, "ARMATURE", object=rig)
    for bone, own in weights.items():
        group = mesh.vertex_groups.new(name=bone)
        for vertex, weight in enumerate(own):
            group.add([vertex], weight, "REPLACE")
    return mesh


def names():
    """Names that importers rewrite, take for orders, or cannot tell apart."""
    for side, x in (("Port", 0), ("Starboard", 2)):
        rig, bone, scoop = armature({"Bone": None, f"{side} scoop": "Bone"}, side, location=(x, 0, 0))
        drive(bone, "rotation_euler", 0, v=custom(rig, f'{side} "lift"/é'))
        drive(scoop, "rotation_euler", 2, v=custom(rig, f"{side}:tip"))
        box(f"{side} hatch", rig, "Bone")
        box(f"{side} scoop", rig, f"{side} scoop", location=(0.3, 0, 0))
    hints = ("rear_wheel", "guard-col", "fan-noimp", "arm.L", "arm_L", "a/b:c", 'say "%s"\\', "Rig", "輪")
    for at, name in enumerate(hints):
        spinner = box(name, location=(0.4 * at, 1, 0))
        drive(spinner, "rotation_euler", at % 3, f"{at + 1}*v", v=custom(bpy.context.scene, "spin"))
    add("Rig.", parent=spinner, location=(0, 0.5, 0))


def centimetres():
    bpy.context.scene.unit_settings.scale_length = 0.01
    rig, mast, jib = armature({"mast": None, "jib": "mast"}, location=(120, 0, 30), scale=(100, 100, 100))
    drive(mast, "rotation_euler", 1, v=custom(rig, "slew"))
    drive(jib, "rotation_euler", 0, v=custom(rig, "luff"))
    box("Hook", rig, "jib")
    skinned("Sleeve", rig, {"mast": [1, 0.5, 0.2], "jib": [0, 0.5, 0.8, 1]}, location=(0.5, 0.3, 0.7))


def objects_alone():
    """In centimetres too, with a loose still body, and a long arm that compression would blur."""
    bpy.context.scene.unit_settings.scale_length = 0.01
    body = box("Body", size=150)
    box("Plinth", size=100, location=(0, 0, -120))
    arm = box("Arm", location=(0, 0, 90), size=30)
    for vertex in arm.data.vertices:
        vertex.co.x *= 50 + 3.7 * vertex.index
    arm.data.uv_layers.new()
    drive(arm, "rotation_euler", 2, "v + 0.3", v=custom(body, "slew"))
    trolley = box("Trolley", arm, size=40, location=(0, 0, 40))
    drive(trolley, "location", 0, "300*v", v=custom(body, "reach"))
    box("Mirrored", trolley, size=20, location=(0, 40, 0), rotation_euler=(0, 1, 0), scale=(-1, 2, 1))
    add("Pin", parent=trolley, location=(10, 20, 30), rotation_euler=(0.3, 0.5, 0.7))
    box("scenery floor", size=100, location=(0, 0, -180), scale=(50, 50, 0.05))
    box("scenery far off", size=100, location=(0, 4000, 0))
    box("scenery left out", arm, size=10)["rigc_ignore"] = 1


def stretched():
    """Scale and shear, on an armature that lies on its side, and is away from rest at the defaults."""
    bones = {"upper": None, "lower": "upper", **{f"finger {n}": "lower" for n in range(4)}}
    placed = {"location": (1, 2, 0.5), "rotation_euler": (1.2, 0.3, -0.5), "scale": (1.5, 1.5, 1.5)}
    rig, upper, lower, *fingers = armature(bones, **placed)
    turn = custom(rig, "turn")
    drive(upper, "scale", 1, "1.3 + 0.5*v", v=custom(rig, "stretch"))
    drive(lower, "rotation_euler", 0, "v + 0.4", v=turn)
    for at, finger in enumerate(fingers):
        drive(finger, "rotation_euler", at % 3, v=turn)
    skin = skinned("Skin", rig, {"upper": [0.3, 0.3, 0], "lower": [0, 0.5, 0.5]}, location=(0.1, 0.3, 0.8))
    modify(skin, "TRIANGULATE")
    box("Rider", rig, "lower", location=(0.2, 0.1, 0))
    vanishing = box("Vanishing", location=(1, 2, 1))
    drive(vanishing, "scale", 0, v=turn)
    lever = add("Lever", "CURVE", location=(1, 1, 1))
    lever.data.bevel_depth = 0.05
    lever.data.splines.new("POLY").points.add(1)
    lever.data.splines[0].points[1].co = (1, 0, 0, 1)
    constrain(lever, "COPY_ROTATION", lower)


def bendy():
    """A hose on one B-Bone, whose weights the export splits among its segments."""
    rig, hose, port = armature({"hose": None, "port": None})
    configure(hose.bone, bbone_segments=4, bbone_handle_type_end="TANGENT", bbone_custom_handle_end=port.bone)
    drive(port, "rotation_euler", 0, v=custom(rig, "bend"))
    skinned("Hose", rig, {"hose": [1] * 8}, size=0.4, location=(0.3, 0.25, 0.45))


def instanced():
    rig, mast, jib = armature({"mast": None, "jib": "mast"})
    drive(jib, "rotation_euler", 0, "v + 0.2", v=custom(rig, "luff"))
    sleeve = skinned("Sleeve", rig, {"mast": [1, 0.3], "jib": [0, 0.7, *[1] * 6]}, location=(0.5, 0.3, 0.7))
    crane = collect("Crane", rig, sleeve, box("Hook", rig, mast.name), box("Block", rig, jib.name))
    instance("Left", crane, location=(0, 25, 0))  # so far that rounded weights would show
    drive(instance("Right", crane), "rotation_euler", 2, v=custom(bpy.context.scene, "slew"))


def cart():
    """In centimetres. One wheel looks down for the ground, and one up, from beneath it, and lies along it."""
    bpy.context.scene.unit_settings.scale_length = 0.01
    ground, body = box("Ground", size=100, scale=(9, 9, 0.01)), box("Body", size=50, location=(0, 0, 100))
    drive(body, "location", 0, "100*v", v=custom(body, "travel"))
    down = box("Down", body, size=20, location=(60, 0, 0))
    constrain(down, "SHRINKWRAP", ground, shrinkwrap_type="PROJECT", project_axis="NEG_Z")
    up = box("Up", body, size=20, location=(-60, 0, -200))
    constrain(
        up, "SHRINKWRAP", ground, shrinkwrap_type="PROJECT", use_track_normal=True, track_axis="TRACK_Z"
    )


def outfitted():
    """Outputs of each kind that an engine shows, a part group and variants."""
    rig, _, arm = armature({"base": None, "arm": "base"})
    lift = custom(rig, "lift", 0.0, 0.0, 1.0)
    drive(arm, "rotation_euler", 0, v=lift)
    add("Hitch", parent=rig, bone="arm", location=(0.1, 0.2, 0.3), rotation_euler=(0.2, 0.4, 0.6))

    bellows = skinned(
        "Bellows", rig, {"base": [1, 1, 0.5, 0.5], "arm": [0, 0, 0.5, 0.5, 1, 1]}, scale=(1, 2, 3)
    )
    drum = box("Drum", rig, "arm", scale=(-1, 1, 2))
    modify(drum, "ARRAY")
    modify(drum, "MIRROR")
    drum.modifiers["Array"].use_relative_offset, drum.modifiers["Array"].use_constant_offset = False, True
    for mesh in (bellows, drum):
        mesh.shape_key_add(name="Basis")
        mesh.shape_key_add(name="Dent").data[0].co.z += 0.03
        mesh.data.shape_keys.key_blocks["Dent"].value = 0.5
        squash = mesh.shape_key_add(name="Squash: 1/2", from_mix=False)
        squash.data[5].co.y += 0.2
        drive(squash, "value", -1, "0.2 + 0.7*v", v=lift)
    material(drum, "Paint-alpha", (0.8, 0.1, 0.1, 1))
    material(None, "Paint green", (0.1, 0.8, 0.1, 1))
    rig["rigc_variant:red"], rig["rigc_variant:green"] = "", "Paint-alpha = Paint green"
    rig["rigc_default_variant"] = "red"

    drive(box("Flag", rig, "arm", location=(0, 0.4, 0)), "hide_render", -1, "v < 0.5", v=lift)
    lamp = material(box("Lamp", rig, "base", location=(0.4, 0, 0)), "Lamp")
    lamp["Emission Color" if "Emission Color" in lamp else "Emission"].default_value = (1, 0.5, 0, 1)
    drive(lamp["Emission Strength"], "default_value", -1, "4*v", v=lift)
    drive(lamp["Base Color"], "default_value", 2, v=lift)

    for name, x in (("Bucket", -0.5), ("Fork", -1)):
        box(name, rig, "arm", location=(x, 0, 0)).data.materials.append(bpy.data.materials["Paint-alpha"])
    box("Tine", bpy.data.objects["Fork"], location=(0, 0.3, 0))
    rig["rigc_parts:tool"] = "Bucket; Fork"


folder, *wanted = sys.argv[sys.argv.index("--") + 1 :]
for scene in wanted:
    bpy.ops.wm.read_homefile(use_empty=True)
    globals()[scene]()
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(folder, f"{scene}.blend").resolve()))
