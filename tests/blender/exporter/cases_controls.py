"""Properties and handles as controls."""

import math

import bpy
from kit import (
    add,
    armature,
    box,
    configure,
    constrain,
    custom,
    drive,
    export,
    hinge,
    key,
    refused,
    same,
    xyz,
)


def properties_of_every_type_and_owner():
    rig, bone = armature({'a "b"\\': None})
    rig["size_m"] = [0.5, 0.25]
    rig["nest"] = {"inner": 0.5}
    rig["unread"] = 1.0
    drive(
        bone, "location", 0, "a + b", a=custom(rig.data, "lift_deg", 0.5), b=custom(bone, 'gear "1"', 2, 1, 5)
    )
    drive(bone, "location", 1, "a + b", a=(rig, '["size_m"][1]'), b=custom(bpy.context.scene, "open", True))
    drive(
        bone,
        "location",
        2,
        "a + b + c",
        a=(rig, 'data["lift_deg"]'),
        b=custom(bone.bone, "w"),
        c=(rig, '["nest"]["inner"]'),
    )
    result = export()
    same(result.controls, ["lift_deg", 'gear "1"', "size_m[1]", "open", "w", "inner"])
    assert result.controls['gear "1"']["type"] == "int" and result.range('gear "1"') == (1, 5)
    assert {0, 1, 5, 6} <= set(result.values('gear "1"'))
    assert result.controls["size_m[1]"]["unit"] == "m" and result.controls["size_m[1]"]["default"] == 0.25
    for control in result.controls.values():
        assert float(eval("bpy.data." + control["source"])) == control.get("default", 0), control


def driven_properties_are_not_controls():
    rig, _, arm = hinge()
    steps, share = custom(rig, "steps", 0, -2, 2), custom(rig, "share", 0.0, 0.0, 0.5)
    drive(rig, '["steps"]', -1, "v * 3", v=(rig, '["angle"]'))
    drive(rig, '["share"]', -1, v=(rig, 'pose.bones["arm"].rotation_euler.x'))
    drive(arm, "location", 0, "a + b + c", a=steps, b=share, c=(rig, 'data.bones["arm"].length'))
    result = export(poses=24)
    same(result.controls, ["angle"])
    same([each["name"] for each in result.map["properties"]], ["steps", "share"])


def the_frame_is_a_control_when_read():
    _, base, arm = hinge()
    bpy.context.scene.frame_set(7)
    drive(base, "rotation_euler", 1, "frame / 50")
    drive(arm, "location", 1, "v / 100", v=(bpy.context.scene, "frame_current"))
    key(arm, "location", 0, 0, 1)
    result = export()
    assert result.range("frame") == (1, 250) and result.controls["frame"]["default"] == 1
    assert result.moves("base") and bpy.context.scene.frame_current == 7


def keyed_and_driven_constraint_settings():
    rig, base, arm = hinge()
    copy = constrain(base, "COPY_ROTATION", add("mast", rotation_euler=(0.4, 0.2, 0.1)))
    key(copy, "influence", -1, 0, 1)
    limit = constrain(arm, "LIMIT_ROTATION", use_limit_x=True, min_x=-0.2, owner_space="LOCAL")
    drive(limit, "max_x", -1, v=custom(rig, "stop", 0.5, 0.1, 0.6))
    result = export()
    same(result.controls, ["angle", "stop", "base.Copy Rotation.influence"])
    assert min(result.values("base.Copy Rotation.influence")) < 0 and result.moves("base")


def a_constraint_switched_by_a_driver_or_keys():
    rig, base, arm = hinge()
    mast = add("mast", location=(2, 1, 0))
    drive(constrain(base, "DAMPED_TRACK", mast, mute=True), "mute", -1, v=custom(rig, "off", 1, 0, 1))
    key(constrain(arm, "COPY_LOCATION", mast), "enabled", -1, 1, 0)
    result = export()
    assert result.controls["arm.Copy Location.enabled"]["type"] == "bool" and result.moves("base")


def keying_everything_makes_controls_of_what_varies():
    rig, base, arm = armature({"base": None, "arm": "base"})
    for struct in (rig, base, arm):
        for path in ("location", "rotation_euler", "scale"):
            for index in range(3):
                key(struct, path, index, *[getattr(struct, path)[index]] * 2)
    key(arm, "rotation_euler", 2, 0, 1.5)
    result = export()
    same(result.controls, ["arm.rotation_euler.z"])
    assert result.range("arm.rotation_euler.z") == (0, 1.5) and "Rig" not in result.bones


def limits_make_handles():
    _, hinged, slide, spinner, welded = armature(dict.fromkeys(("hinged", "slide", "spinner", "welded")))
    constrain(hinged, "LIMIT_ROTATION", use_limit_x=True, min_x=-0.5, max_x=1, owner_space="LOCAL")
    constrain(slide, "LIMIT_LOCATION", use_min_y=True, use_max_y=True, max_y=0.25, owner_space="LOCAL")
    constrain(spinner, "LIMIT_ROTATION", use_limit_x=True, use_limit_z=True, owner_space="LOCAL")
    constrain(
        welded, "LIMIT_ROTATION", use_limit_x=True, use_limit_y=True, use_limit_z=True, owner_space="LOCAL"
    )
    spinner.rotation_mode = "QUATERNION"
    result = export()
    same(result.controls, ["hinged.rotation_euler.x", "slide.location.y", "spinner.rotation_quaternion.y"])
    assert result.range("hinged.rotation_euler.x") == (-0.5, 1) and result.range("slide.location.y") == (
        0,
        0.25,
    )


def targets_are_handles_but_for_locked_channels():
    _, turret, dial, gear = armature(dict.fromkeys(("turret", "dial", "gear")))
    constrain(turret, "DAMPED_TRACK", add("aim", location=(0, 3, 1), lock_location=(False, False, True)))
    constrain(gear, "COPY_ROTATION", configure(dial, lock_rotation=(True, False, True)))
    result = export()
    same(result.controls, ["aim.location.x", "aim.location.y", "dial.rotation_euler.y"])
    assert result.moves("turret") and result.moves("gear")


def what_a_driver_reads_is_a_handle_beside_properties():
    rig, base, _ = hinge()
    lever = add("lever")
    drive(base, "location", 0, v={"id": lever, "transform_type": "ROT_Z", "transform_space": "WORLD_SPACE"})
    drive(base, "location", 1, v=(lever, "location[1]"))
    drive(
        add("gauge", "MESH"),
        "location",
        2,
        v={"id": add("pin", parent=rig, bone="arm"), "transform_type": "LOC_Z"},
    )
    same(export().controls, ["angle", "lever.rotation_euler.z", "lever.location.y"])


def a_pin_on_a_posed_part_stays_a_socket():
    rig, _, boom, ram = armature({"base": None, "boom": "base", "ram": "base"})
    key(boom, "rotation_euler", 0, 0, 1)
    constrain(ram, "DAMPED_TRACK", add("pin", parent=rig, bone="boom"))
    result = export()
    same(result.controls, ["boom.rotation_euler.x"])
    same(result.sockets, ["pin"])


def the_joint_that_carries_a_target_turns():
    rig, _, _, ram = armature({"base": None, "boom": "base", "ram": "base"})
    constrain(ram, "DAMPED_TRACK", add("pin", parent=rig, bone="boom", lock_location=(True,) * 3))
    same(export().controls, xyz("base.rotation_euler") + xyz("boom.rotation_euler"))


def an_ik_target_under_a_moved_root_is_a_handle():
    _, root, _, lower, hand = armature({"root": None, "upper": "root", "lower": "upper", "hand": "root"})
    key(root, "location", 0, 0, 1)
    constrain(lower, "IK", hand, chain_count=2)
    same(export(check=False).controls, ["root.location.x", *xyz("hand.location")])


def custom_shapes_make_handles():
    _, boom, _ = armature({"boom": None, "tip": "boom"})
    configure(
        boom, custom_shape=add("ring", "MESH"), lock_location=(True,) * 3, lock_rotation=(False, True, True)
    )
    boom.lock_scale = (True, False, True)
    result = export()
    same(result.controls, ["boom.rotation_euler.x", "boom.scale.y"])
    assert min(result.values("boom.scale.y")) > 0


def a_channel_that_a_constraint_overrides_is_no_control():
    _, cart = armature({"cart": None})
    key(cart, "location", 0, 0, 1)
    key(cart, "rotation_euler", 0, 0, 1)
    constrain(cart, "COPY_LOCATION", add("stop", lock_location=(True,) * 3))
    same(export().controls, ["cart.rotation_euler.x"])


def a_plain_armature_turns_in_every_mode():
    rig, first, second, third = armature({"first": None, "second": "first", "third": "second"})
    first.lock_rotation = (True, True, False)
    configure(second, rotation_mode="QUATERNION", rotation_quaternion=(0, 1, 0, 0))
    third.rotation_mode = "AXIS_ANGLE"
    add("tool", "MESH", rig, "third")
    quaternion = [f"second.rotation_quaternion.{axis}" for axis in "wyz"]
    same(export().controls, ["first.rotation_euler.z", *quaternion, "third.rotation_axis_angle.w"])


def a_junk_animation_does_not_freeze_a_plain_armature():
    armature({"arm": None})
    key(add("fan", "MESH"), "rotation_euler", 2, 0, 1)
    same(export().controls, ["fan.rotation_euler.z", *xyz("arm.rotation_euler")])


def marks_override_the_search_and_options_override_marks():
    _, boom, stick, bucket = armature({"boom.L": None, "stick": "boom.L", "bucket": "stick"})
    key(bucket, "rotation_euler", 0, 0, 1)
    key(stick, "rotation_euler", 0, 0, 1)
    stick["rigc_handle"] = 0
    same(export().controls, ["bucket.rotation_euler.x"])

    boom["rigc_handle"] = "rotation.z=-1:2, scale[1]"
    add("beacon", lock_location=(True,) * 3)["rigc_handle"] = True
    result = export()
    same(result.controls, ["boom.L.rotation_euler.z", "boom.L.scale.y", *xyz("beacon.rotation_euler")])
    assert result.range("boom.L.rotation_euler.z") == (-1, 2)

    result = export(controls=("boom.L.location", "stick.rotation_euler.x=0:0.5"))
    same(result.controls, [*xyz("boom.L.location"), "stick.rotation_euler.x"])


def options_name_properties_and_paths():
    _, base, _ = hinge()
    drive(base, "location", 0, "v / 50", v=(add("eye", "CAMERA").data, "lens"))
    same(export().controls, ["angle"])
    result = export(controls=("angle=-3:3", 'cameras["eye"].lens=20:80'))
    assert result.range("angle") == (-3, 3) and result.range("eye.lens") == (20, 80) and result.moves("base")


def bad_choices_are_all_named():
    _, base, _ = hinge()
    refused(
        ('"nothing"', "no bone"),
        ("arm.rotation.x", "driven"),
        ("arm.colour", "not a channel"),
        ("2:1", "not a range"),
        ("no number",),
        controls=("nothing", "arm.rotation.x", "arm.colour", "base=2:1", 'objects["Rig"].name'),
    )
    base["rigc_handle"] = "spin"
    refused(('bone "base"', "rigc_handle", '"spin"'))


def a_property_without_limits_gets_a_range():
    rig, base, _ = hinge()
    rig["turn_deg"], rig["keyed"] = 10.0, 0.0
    key(rig, '["keyed"]', -1, 2, 5)
    drive(base, "rotation_euler", 0, "radians(a) + b", a=(rig, '["turn_deg"]'), b=(rig, '["keyed"]'))
    result = export()
    assert result.range("turn_deg") == (-170, 190) and result.range("keyed") == (2, 5)


def a_slide_takes_its_range_from_the_rigs_size():
    for size in (0.01, 10):
        bpy.ops.wm.read_homefile(use_empty=True)
        constrain(add("turret", "MESH"), "DAMPED_TRACK", add("aim", location=(0, size, 0)))
        assert math.isclose(export().range("aim.location.x")[1], 0.15 * size)


def an_option_can_expose_an_influence_that_is_off():
    _, base, _ = hinge()
    constrain(base, "COPY_LOCATION", add("dock", location=(1, 2, 3)), name="Dock", influence=0)
    path = 'objects["Rig"].pose.bones["base"].constraints["Dock"].influence'
    result = export(controls=(path,))
    assert result.controls["base.Dock.influence"]["source"] == path and result.moves("base")


def partial_locks_make_handles_beside_others():
    _, mast, jib, _ = armature({"mast": None, "jib": "mast", "hook": "jib"})
    key(jib, "rotation_euler", 0, 0, 1)
    configure(mast, lock_rotation=(True, False, True), lock_location=(True,) * 3)
    same(export().controls, ["jib.rotation_euler.x", "mast.rotation_euler.y"])


def constraints_that_start_switched_off_are_filled_in_at_the_defaults():
    rig, base, arm = hinge()
    mast = add("mast", location=(0, 0, 3))
    drive(
        constrain(base, "STRETCH_TO", mast, influence=0), "influence", -1, v=custom(rig, "on", 0.0, 0.0, 1.0)
    )
    key(constrain(arm, "LIMIT_DISTANCE", mast, influence=0), "influence", -1, 0, 1)
    stretch = export().bones["base"]["constraints"][0]
    assert math.isclose(stretch["rest_length"], (mast.location - base.bone.head_local).length, rel_tol=1e-6)


def a_variable_may_be_a_whole_array():
    rig, bone = armature({"bone": None})
    rig["size"], rig["gears"] = [0.5, 0.25, 1.0], [1.0, 2.0]
    drive(bone, "location", 0, "v[1] * v_1 + v[ 2 ]", v=(rig, '["size"]'), v_1=custom(rig, "gain", 0.5))
    drive(bone, "location", 1, "g[int(k > 0)] + g[-1]", g=(rig, '["gears"]'), k=(rig, '["gain"]'))
    drive(bone, "location", 2, "at[2]", at=(add("lever"), "location"))
    same(export().controls, ["size[1]", "size[2]", "gears[0]", "gears[1]", "gain", "lever.location.z"])


def keys_on_a_locked_channel_count():
    _, base, _ = hinge()
    key(base, "location", 2, 0, 1)
    base.lock_location = (True,) * 3
    same(export().controls, ["angle", "base.location.z"])
    assert 'warning: bone "base": location[2]: keyed' in export(controls=("angle",)).messages


def _ik_arm(handles):
    rig, upper, lower, *others = armature({"upper": None, "lower": "upper", **handles})
    for bone in (upper, lower):
        box(f"{bone.name} mesh", rig, bone.name)
    constrain(lower, "IK", others[-1], chain_count=2)
    return others


def an_ik_target_is_moved_by_the_grip_that_carries_it():
    grip, _ = _ik_arm({"grip": None, "goal": "grip"})
    assert set(xyz("grip.location")) <= set(export().controls)
    constrain(grip, "LIMIT_SCALE", use_min_x=True, min_x=0.5, use_max_x=True, max_x=1.5)
    result = export()
    assert set(xyz("grip.location")) <= set(result.controls) and result.moves("upper")
    assert not any(name.startswith("goal") for name in result.controls)


def a_channel_that_moves_only_its_own_handle_is_no_control():
    (goal,) = _ik_arm({"goal": None})
    goal.custom_shape = add("ring", "MESH")
    same(export().controls, xyz("goal.location"))


def a_pin_that_closes_a_driven_loop_is_no_handle():
    rig, _, _, _, barrel, pin = armature(
        {"frame": None, "lever": "frame", "rod": "lever", "barrel": "rod", "pin": "frame"}
    )
    drive(barrel, "location", 1, v=custom(rig, "stroke", 0.0, -0.1, 0.1))
    constrain(barrel, "IK", pin, chain_count=3)
    same(export(check=False).controls, ["stroke"])


def ik_locks_and_limits_tell_how_plain_joints_turn():
    _, *bones = armature({"a": None, "b": "a", "c": "b"})
    for bone, free in zip(bones, "yxx", strict=True):
        configure(bone, **{f"lock_ik_{axis}": axis != free for axis in "xyz"})
    configure(bones[1], use_ik_limit_x=True, ik_min_x=-0.25, ik_max_x=0.5)
    constrain(bones[2], "IK")
    result = export()
    same(result.controls, ["a.rotation_euler.y", "b.rotation_euler.x", "c.rotation_euler.x"])
    assert result.range("b.rotation_euler.x") == (-0.25, 0.5) and "warning" not in result.messages


def controls_that_move_no_mesh_get_a_word():
    hinge()
    assert "warning" not in export().messages
    box("body")
    assert "the controls move no mesh" in export().messages
    box("blade", bpy.data.objects["Rig"], "arm")
    assert "warning" not in export().messages


def a_metarig_beside_its_generated_rig_is_left_out():
    armature({"spine": None, "arm": "spine"}, "metarig")
    rig, _, arm = armature({"ORG-spine": None, "ORG-arm": "ORG-spine"})
    drive(arm, "rotation_euler", 0, v=custom(rig, "angle"))
    result = export()
    same(result.bones, ["ORG-spine", "ORG-arm"])
    same(result.controls, ["angle"])
