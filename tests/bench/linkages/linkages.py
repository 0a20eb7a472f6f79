"""Builds one of the benchmark's closed loops, by the name of the file to write.

blender -b --factory-startup --python-exit-code 1 --python linkages.py -- four_bar.blend

Keep the geometry as it is: the figures and the solutions by hand depend on it.
"""

import math
import sys
from pathlib import Path

import bpy
from mathutils import Matrix, Vector


def build(*bones, is_flat=True):
    """A bone is (name, parent, head, tail, the axes that IK may turn). A flat rig's bones have X along +Y."""
    rig = bpy.data.objects.new("linkage", bpy.data.armatures.new("linkage"))
    bpy.context.scene.collection.objects.link(rig)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for name, parent, head, tail, _ in bones:
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail, bone.parent = head, tail, rig.data.edit_bones.get(parent)
        if is_flat and not bone.vector.y:
            bone.align_roll(Vector((0, 1, 0)).cross(bone.vector))
    bpy.ops.object.mode_set(mode="OBJECT")
    for name, *_, free in bones:
        bone = rig.pose.bones[name]
        bone.rotation_mode = "XYZ"
        bone.lock_ik_x, bone.lock_ik_y, bone.lock_ik_z = (axis not in free for axis in "xyz")
    return rig


def drive(rig, bone, channel, index, control, span, expression="v"):
    rig[control] = 0.0
    rig.id_properties_ui(control).update(min=float(span[0]), max=float(span[1]))
    driver = rig.pose.bones[bone].driver_add(channel, index).driver
    driver.expression = expression
    variable = driver.variables.new()
    variable.name = "v"
    variable.targets[0].id, variable.targets[0].data_path = rig, f'["{control}"]'


def close(rig, bone, target, length):
    solver = rig.pose.bones[bone].constraints.new("IK")
    solver.target, solver.subtarget, solver.chain_count = rig, target, length


def four_bar():
    """A crank and a rocker."""
    pin, knee, pivot = (0, 0, 0.1), (0.4, 0, 0.3), (0.45, 0, 0)
    rig = build(
        ("crank", "", (0, 0, 0), pin, ""),
        ("coupler", "crank", pin, knee, "x"),
        ("rocker", "coupler", knee, pivot, "x"),
        ("pivot", "", pivot, (0.45, 0, -0.1), ""),
    )
    drive(rig, "crank", "rotation_euler", 0, "crank_deg", (-180, 180), "radians(v)")
    close(rig, "rocker", "pivot", 2)


def loader_by_stroke():
    """Each lever turns until its cylinder, whose stroke is the control, reaches its pin."""

    def loop(name, parent, pivot, eye, pin):
        middle = Vector(eye).lerp(Vector(pin), 0.5)
        return (
            (f"{name}_pin", parent, pin, Vector(pin) + Vector((0, 0, 0.1)), ""),
            (f"{name}_lever", parent, pivot, eye, "x"),
            (f"{name}_rod", f"{name}_lever", eye, middle, "x"),
            (f"{name}_barrel", f"{name}_rod", middle, pin, ""),
        )

    shoulder, wrist = (0, 0, 1.5), (2.4, 0, 0.4)
    rig = build(
        ("frame", "", (0, 0, 0), (0, 0, 0.4), ""),
        *loop("lift", "frame", shoulder, (1.2, 0, 1.2), (0.1, 0, 0.7)),
        ("arm", "lift_lever", shoulder, wrist, ""),
        *loop("tilt", "arm", wrist, (2.55, 0, 0.85), (1.3, 0, 1.35)),
        ("bucket", "tilt_lever", wrist, (3.1, 0, 0.1), ""),
    )
    tip = bpy.data.objects.new("tip", None)  # which the map measures
    bpy.context.scene.collection.objects.link(tip)
    tip.parent, tip.parent_type, tip.parent_bone = rig, "BONE", "bucket"
    for name, span in (("lift", (-0.1, 0.55)), ("tilt", (-0.25, 0.3))):
        drive(rig, f"{name}_barrel", "location", 1, f"{name}_m", span)
        close(rig, f"{name}_barrel", f"{name}_pin", 3)


def delta_robot():
    """Three legs reach for one platform. Their rolls are Blender's own, so no two hinges are alike."""
    bones = [("platform", "", (0, 0, -0.6), (0, 0.05, -0.6), "")]
    for leg in range(3):
        turn = Matrix.Rotation(math.tau * leg / 3, 3, "Z")
        hip, knee, foot = (turn @ Vector(at) for at in ((0.15, 0, 0), (0.42, 0, -0.08), (0.05, 0, -0.6)))
        bones.append((f"upper_{leg}", "", hip, knee, "x"))
        bones.append((f"lower_{leg}", f"upper_{leg}", knee, foot, "xz"))
        bones.append((f"foot_{leg}", "platform", foot, foot - Vector((0, 0, 0.03)), ""))
    rig = build(*bones, is_flat=False)
    for index, (control, reach) in enumerate((("x_m", 0.15), ("y_m", 0.15), ("z_m", 0.08))):
        drive(rig, "platform", "location", index, control, (-reach, reach))
        close(rig, f"lower_{index}", f"foot_{index}", 2)


def turret_arm():
    """A base that yaws, a shoulder, and an elbow with limits."""
    shoulder, elbow, hand = (0, 0, 0.3), (0.25, 0, 0.85), (0.8, 0, 0.6)
    rig = build(
        ("base", "", (0, 0, 0), shoulder, "y"),
        ("upper", "base", shoulder, elbow, "x"),
        ("fore", "upper", elbow, hand, "x"),
        ("goal", "", hand, (0.8, 0.1, 0.6), ""),
    )
    fore = rig.pose.bones["fore"]
    fore.use_ik_limit_x, fore.ik_min_x, fore.ik_max_x = True, math.radians(-70), math.radians(70)
    for index, control in enumerate(("x_m", "y_m", "z_m")):
        drive(rig, "goal", "location", index, control, (-0.2, 0.2))
    close(rig, "fore", "goal", 3)


path = Path(sys.argv[-1]).resolve()
bpy.ops.wm.read_factory_settings(use_empty=True)
globals()[path.stem]()
bpy.ops.wm.save_as_mainfile(filepath=str(path))
