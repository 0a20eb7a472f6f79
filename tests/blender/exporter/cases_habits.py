"""Rigs made the way that public files are, with no thought of an exporter."""

import bpy
from kit import add, armature, configure, constrain, custom, drive, export, key, reopen, same, xyz


def _keep_in_place(child, parent):
    """As Ctrl+P does."""
    bpy.context.view_layer.update()
    child.parent = parent
    child.matrix_parent_inverse = parent.matrix_world.inverted()
    return child


def an_engine_of_unapplied_cubes():
    crank = add("crank", "MESH", scale=(0.2, 0.2, 1.5), rotation_euler=(1.5707964, 0, 0))
    key(crank, "rotation_euler", 1, 0, 62.83).modifiers.new("CYCLES")
    pin = _keep_in_place(add("pin", location=(0.4, 0, 0)), crank)
    piston = add("piston", "MESH", location=(0, 0, 2), scale=(0.3, 0.3, 0.2))
    constrain(piston, "COPY_LOCATION", pin, use_x=False, use_y=False, use_offset=True)
    rod = add("rod", "MESH", scale=(0.05, 1, 0.05))
    constrain(rod, "COPY_LOCATION", pin)
    constrain(rod, "LOCKED_TRACK", piston, track_axis="TRACK_Z", lock_axis="LOCK_Y")
    reopen()
    result = export(poses=40)
    same(result.controls, ["crank.rotation_euler.y"])
    assert result.moves("rod") and result.moves("piston")


def gears_by_driver_and_by_transformation():
    pinion = add("pinion", "MESH", lock_rotation=(True, True, False), scale=(0.5, 0.5, 0.1))
    wheel, rack = add("wheel", "MESH", location=(2, 0, 0)), add("rack", "MESH", location=(0, 1, 0))
    turn = {"id": pinion, "transform_type": "ROT_Z", "transform_space": "TRANSFORM_SPACE"}
    drive(wheel, "rotation_euler", 2, "-v * 12 / 36", v=turn)
    constrain(
        rack, "TRANSFORM", pinion, map_from="ROTATION", map_to_x_from="Z", from_max_z_rot=1, to_max_x=0.5
    ).use_motion_extrapolate = True
    result = export(poses=40)
    same(result.controls, ["pinion.rotation_euler.z"])
    assert result.moves("wheel") and result.moves("rack")


def mirrored_rams_that_track_each_other():
    body = add("body", "MESH", scale=(2, 2, 2))
    for side in (1, -1):
        arm = add(f"arm {side}", "MESH", body, location=(side, 0, 0), scale=(side, 1, 1))
        key(arm, "rotation_euler", 0, 0, 0.9)
        barrel = add(f"barrel {side}", "MESH", body, location=(side * 1.1, 0.2, -0.5), scale=(side, 1, 1))
        rod = add(f"rod {side}", "MESH", arm, location=(0.1, 1, 0))
        constrain(barrel, "TRACK_TO", rod, track_axis="TRACK_Y", up_axis="UP_Z")
        constrain(rod, "TRACK_TO", barrel, track_axis="TRACK_NEGATIVE_Y", up_axis="UP_Z")
    result = export(poses=40)
    same(result.controls, ["arm 1.rotation_euler.x", "arm -1.rotation_euler.x"])
    assert result.moves("barrel -1")


def a_propeller_spun_by_the_frame():
    bpy.context.scene.frame_end = 5000
    plane = add("plane", "MESH")
    drive(add("propeller", "MESH", plane, location=(0, 2, 0)), "rotation_euler", 1, "frame * 1.5")
    add("blade", "MESH", bpy.data.objects["propeller"], location=(1.5, 0, 0))
    result = export(poses=40)
    same(result.controls, ["frame"])
    assert result.moves("blade") and "rounding" not in result.messages


def a_robot_with_an_armature_a_link():
    parent = None
    for at in range(4):
        link, joint = armature(
            {"Bone": None}, f"link{at}", location=(0.1, 0.3 * at, 0), rotation_euler=(at, 0, 1)
        )
        configure(joint, rotation_mode="QUATERNION").bone.use_relative_parent = True
        limits = {f"use_limit_{axis}": True for axis in "xyz"}
        constrain(joint, "LIMIT_ROTATION", min_y=-at, max_y=at, owner_space="LOCAL", **limits)
        if parent:
            configure(link, parent=parent, parent_type="BONE", parent_bone="Bone")
        parent = link
    result = export(poses=40)
    same(result.controls, [f"link{at}.Bone.rotation_quaternion.y" for at in (1, 2, 3)])


def a_gripper_that_picks_up_a_crate():
    _, boom, hook = armature({"boom": None, "hook": "boom"}, scale=(0.3, 0.3, 0.3), location=(5, 1, 0))
    configure(boom, rotation_mode="QUATERNION")
    key(boom, "rotation_quaternion", 0, 1, 0.7)
    key(boom, "rotation_quaternion", 1, 0, 0.7)
    crate = add("crate", "MESH", location=(5, 2, 0), scale=(0.2, 0.3, 0.4))
    key(constrain(crate, "CHILD_OF", hook), "influence", -1, 0, 1)
    assert export(poses=40).moves("crate")


def a_spring_between_an_axle_and_its_frame():
    _, _, axle, spring = armature({"frame": None, "axle": "frame", "spring": "frame"})
    constrain(
        axle, "LIMIT_LOCATION", use_min_z=True, use_max_z=True, min_z=-0.1, max_z=0.2, owner_space="LOCAL"
    )
    constrain(spring, "STRETCH_TO", axle, head_tail=0.5, volume="NO_VOLUME")
    result = export(poses=40)
    assert result.range("axle.location.z") == (-0.1, 0.2) and result.moves("spring")


def _boom():
    return armature({"turret": None, "boom": "turret", "stick": "boom", "barrel": "turret", "rod": "boom"})


def _turning(result):
    return {name.split(".")[0] for name in result.controls if ".rotation" in name}


def a_boom_with_only_a_ram_turns_at_every_joint():
    *_, barrel, rod = _boom()
    constrain(barrel, "DAMPED_TRACK", rod)
    constrain(rod, "DAMPED_TRACK", barrel)
    same(_turning(export()), ["turret", "boom", "stick"])


def a_ram_aimed_along_a_bone_does_not_pull_that_bone_off():
    *_, stick, barrel, _ = _boom()
    constrain(barrel, "DAMPED_TRACK", stick, head_tail=0.5)
    result = export()
    assert "stick" in _turning(result) and not any("location" in name for name in result.controls)


def joints_that_stay_still_are_named():
    *_, stick, _, _ = _boom()
    key(stick, "rotation_euler", 0, 0, 1)
    assert 'bones "boom": no control moves these' in export().messages


def an_ik_arm_with_a_gripper_on_a_slider():
    rig, _, lower, jaw, goal = armature({"upper": None, "lower": "upper", "jaw": "lower", "goal": None})
    constrain(lower, "IK", goal)
    drive(jaw, "rotation_euler", 0, v=custom(rig, "grip"))
    same(export().controls, ["grip", *xyz("goal.location")])


def a_chain_whose_base_was_keyed_in_place():
    base = add("base", "MESH")
    base.keyframe_insert("location")
    add("arm", "MESH", base, location=(0, 0, 1))
    same(_turning(export()), ["base", "arm"])


def a_circle_as_a_handle():
    bpy.ops.curve.primitive_bezier_circle_add(radius=2, location=(1, 2, 3))
    circle = bpy.context.object
    circle.data.use_path_follow = True
    key(circle, "rotation_euler", 2, 0, 1)
    add("arm", "MESH", circle, location=(1, 0, 0))
    assert circle.data.use_path and export().moves("arm")
    assert len(bpy.data.objects) == 2


def a_camera_on_a_path_rides_on_the_machine():
    wheel = add("wheel", "MESH")
    key(wheel, "rotation_euler", 2, 0, 1)
    constrain(add("camera", "CAMERA", wheel), "FOLLOW_PATH", add("path", "CURVE"))
    same(export().bones, ["wheel"])


def a_crate_that_is_let_go_in_the_last_frames():
    crate = add("crate", "MESH")
    key(crate, "location", 2, 0, -2)
    drive(constrain(crate, "COPY_LOCATION", add("hook")), "influence", -1, "frame < 249")
    assert "crate.location.z" in export().controls


def a_wheel_that_spins_on_past_its_keys():
    curve = key(add("wheel", "MESH"), "rotation_euler", 0, 0, 0.1)
    for point in configure(curve, extrapolation="LINEAR").keyframe_points:
        point.interpolation = "LINEAR"
    assert abs(export().range("wheel.rotation_euler.x")[1] - 2.49) < 0.01


def a_lid_that_follows_a_keyed_shader_value():
    paint = configure(bpy.data.materials.new("paint"), use_nodes=True)
    key(paint.node_tree.nodes.new("ShaderNodeValue").outputs[0], "default_value", -1, 0, 2)
    drive(add("lid", "MESH"), "location", 2, v=(paint, 'node_tree.nodes["Value"].outputs[0].default_value'))
    assert export().moves("lid")
