"""What is refused, and what is skipped as Blender skips it."""

import re
from pathlib import Path

import bpy
from kit import (
    add,
    armature,
    box,
    configure,
    constrain,
    crane,
    custom,
    drive,
    export,
    hinge,
    key,
    refused,
    reopen,
    same,
)
from rigc_exporter.read.constraint_types import CONSTRAINT_TYPES
from rigc_exporter.support.frames import frame_json, from_matrix


def every_unsupported_constraint_is_named_in_one_run():
    rig, *bones = armature(dict.fromkeys("abcdefgh"))
    skin = add("skin", "MESH")
    skin.vertex_groups.new(name="corner")
    constrain(bones[0], "SHRINKWRAP", skin)
    constrain(bones[1], "COPY_LOCATION", skin, subtarget="corner")
    constrain(bones[2], "CAMERA_SOLVER")
    constrain(bones[4], "IK", skin)
    rig.pose.ik_solver = "ITASC"
    rig.pose.ik_param.mode = "SIMULATION"
    key(constrain(bones[5], "COPY_ROTATION", skin), "use_x", -1, 0, 1)
    refused(
        ('bone "a"', "Shrinkwrap"),
        ('bone "b"', 'vertex group "corner"'),
        ('bone "c"', "Camera Solver"),
        ('bone "e"', "iTaSC", "Simulation"),
        ('bone "f"', "use_x"),
    )


def what_itasc_adds_to_a_chain_is_named():
    rig, _, *bones = armature({"root": None, "a": "root", "b": "root", "c": "root", "d": None})
    rig.pose.ik_solver = "ITASC"
    if hasattr(rig.pose.ik_param, "translate_root_bones"):
        rig.pose.ik_param.translate_root_bones = True
    goal = add("goal")
    for bone, settings in zip(
        bones, ({"ik_type": "DISTANCE"}, {"lock_location_y": False}, {}, {}), strict=True
    ):
        constrain(bone, "IK", goal, chain_count=1, **settings)
    bones[2].use_ik_rotation_control = True
    refused(
        ('bone "a"', "iTaSC", "Distance"),
        ('bone "b"', "iTaSC", "some axes"),
        ('bone "c"', "iTaSC", "Control Rotation"),
        ('bone "d"', "iTaSC", "Translate Roots"),
    )


def the_manual_lists_every_constraint_with_its_status():
    page = (Path(__file__).resolve().parents[3] / "docs/blender-support.md").read_text(encoding="utf-8")
    statuses = dict(re.findall(r"\| Constraint \| ([\w ]+) \| (\w+) \|", page))
    for kind in bpy.types.Constraint.bl_rna.properties["type"].enum_items:
        assert (statuses[kind.name] != "refused") == (kind.identifier in CONSTRAINT_TYPES), kind.name


def every_bad_driver_is_named_in_one_run():
    rig, *bones = armature(dict.fromkeys("abcdefghij"))
    angle = custom(rig, "angle")
    drive(bones[0], "location", 0, v=(rig, '["gone"]'))
    drive(bones[1], "location", 0, "self.length").driver.use_self = True
    drive(bones[2], "location", 0, "gear(v)", v=angle)
    drive(bones[3], "location", 0, "v +* 2", v=angle)
    drive(bones[4], "location", 0, "1 / (v - v)", v=angle)
    drive(bones[5], "location", 0, v=angle).modifiers.new("NOISE")
    drive(bones[6], "location", 0, v=(add("tag", parent=rig), "matrix_local[3][0]"))
    drive(bones[7], "location", 0, "v", v=angle, unused=(None, ""))
    drive(bones[8], "rotation_mode", -1, v=angle)
    drive(bones[9], "location", 0, "v.real", v=angle)
    refused(
        ('bone "a", location[0]', '["gone"]'),
        ('bone "b"', '"self"'),
        ('bone "c"', '"gear"'),
        ('bone "d"', "not an expression"),
        ('bone "e"', "dead driver"),
        ('bone "f"', "NOISE"),
        ('bone "g"', "matrix_local"),
        ('bone "h"', '"unused"', "no target"),
        ('bone "i"', "rotation_mode"),
        ('bone "j"', "attribute"),
    )


def parents_and_physics_that_are_no_kinematics():
    rig, *_ = hinge()
    plate = add("plate", "MESH", rig, "arm")
    add("rivet", "MESH", plate, parent_type="VERTEX", parent_vertices=(9, 0, 0))
    rail = add("rail", "CURVE", rig, "arm")
    rail.data.use_path = True
    key(rail.data, "eval_time", -1, 0, 100)
    add("cart", "MESH", rail)
    bpy.context.view_layer.objects.active = add("crate", "MESH", rig, "arm")
    bpy.ops.rigidbody.object_add()
    refused(('"rivet"', "vertex parent"), ('"cart"', "path"), ('"crate"', "rigid body"))


def idle_things_are_skipped():
    rig, base, arm = hinge()
    mesh = add("mesh", "MESH", rig, "arm")
    constrain(arm, "SHRINKWRAP", mesh, mute=True)
    constrain(arm, "SHRINKWRAP", mesh, influence=0)
    for kind in ("DAMPED_TRACK", "IK", "FOLLOW_PATH", "ARMATURE"):
        constrain(arm, kind)
    constrain(arm, "COPY_LOCATION", rig, subtarget="no such bone")
    drive(base, "location", 0, "nonsense(").mute = True
    drive(mesh, "hide_render", -1, v=(rig, '["gone"]'))
    drive(bpy.data.materials.new("paint"), "roughness", -1, "1 / 0")
    drive(mesh.shape_key_add(), "value", -1, v=custom(rig, "bulge"))
    rig.animation_data.drivers.new('pose.bones["deleted"].location')
    bpy.context.view_layer.objects.active = add("crate", "MESH")
    bpy.ops.rigidbody.object_add()
    reopen()
    result = export()
    assert "constraints" not in result.bones["arm"] and "location" not in result.bones["base"]
    same(result.controls, ["angle"])
    assert '"deleted"' in result.messages


def drivers_on_unused_channels_get_a_warning():
    rig, _, arm = hinge()
    arm.rotation_mode = "QUATERNION"
    bpy.ops.object.mode_set(mode="EDIT")
    rig.data.edit_bones["arm"].use_connect = True
    bpy.ops.object.mode_set(mode="OBJECT")
    drive(rig.pose.bones["arm"], "location", 0, v=custom(rig, "slide"))
    result = export()
    assert "the mode is QUATERNION" in result.messages and "connected" in result.messages
    assert not result.moves("arm")


def _cylinder(head_tail):
    rig, _, arm, barrel, rod = armature({"base": None, "arm": "base", "barrel": "base", "rod": "arm"})
    drive(arm, "rotation_euler", 0, v=custom(rig, "angle"))
    constrain(barrel, "DAMPED_TRACK", rod, head_tail=head_tail)
    constrain(rod, "DAMPED_TRACK", barrel, head_tail=head_tail)


def halves_that_aim_at_each_others_heads_settle():
    _cylinder(0)
    assert export().moves("barrel")


def halves_that_aim_at_each_others_tails_are_refused():
    _cylinder(1)
    refused(('bone "barrel"', 'bone "rod"', "history", "pin"))


def a_constraint_that_lost_its_target_gets_a_warning():
    rig, _, jib = crane()
    constrain(box("strut"), "DAMPED_TRACK")
    constrain(jib, "COPY_LOCATION", rig, subtarget="deleted")
    constrain(jib, "COPY_SCALE", mute=True)
    reopen()
    messages = export().messages
    assert 'object "strut", constraint "Damped Track"' in messages and '"Copy Location"' in messages
    assert "Copy Scale" not in messages


def a_keyed_menu_is_never_frozen():
    _, _, jib = crane()
    copy = constrain(box("vane"), "COPY_ROTATION", jib)
    for frame, space in ((1, "WORLD"), (30, "LOCAL")):
        configure(copy, target_space=space).keyframe_insert("target_space", frame=frame)
    same(refused(('object "vane"', "target_space")), ["vane"])


def a_driver_that_feeds_itself_is_refused():
    rig, base, _ = hinge()
    drive(base, "location", 0, "v + 0.1", v=(rig, 'pose.bones["base"].location[0]'))
    refused(('bone "base"', "history"))


def the_table_has_blenders_settings_and_defaults():
    """The map has a few more of its own."""
    owner, path = add("owner"), add("path", "CURVE").data
    for kind, row in CONSTRAINT_TYPES.items():
        constraint = owner.constraints.new(kind)
        holders = [constraint, constraint.targets.new() if kind == "ARMATURE" else path]
        for name, default in row.settings.items():
            holder = next((each for each in holders if hasattr(each, name)), None)
            if holder and name != "use_legacy_behavior":
                value = getattr(holder, name)
                value = frame_json(from_matrix(value)) if name == "inverse_matrix" else value
                assert default == value, (kind, name)


def a_lost_path_is_an_error_unless_it_has_a_fallback():
    rig, base, _ = hinge()
    target = drive(base, "location", 0, v=(rig, '["gone"]')).driver.variables[0].targets[0]
    refused(('bone "base"', "dead driver"))
    if bpy.app.version >= (4, 1):
        configure(target, use_fallback_value=True, fallback_value=0.25)
        assert export().bones["base"]["location"][0]["variables"] == {"v": 0.25}


def a_context_variable_reads_the_scene():
    _, base, _ = hinge()
    variable = drive(base, "location", 0, v=custom(bpy.context.scene, "tide")).driver.variables[0]
    if bpy.app.version >= (3, 6):
        configure(variable, type="CONTEXT_PROP").targets[0].data_path = '["tide"]'
    same(export().controls, ["angle", "tide"])
