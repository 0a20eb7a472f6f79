"""Test poses, sequences, variants and part groups, and the state that an export leaves."""

import json
import math

import bpy
from kit import (
    add,
    armature,
    bare,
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
    snapshot,
)
from mathutils import Matrix
from rigc_exporter.export import map_text
from rigc_exporter.support.floats import single


def poses_are_counted_seeded_and_reach_every_end():
    rig, bone = armature({"bone": None})
    names = [f"c{at}" for at in range(30)]
    drive(bone, "location", 0, "+".join(names), **{name: custom(rig, name, 0.0, -0.1, 0.3) for name in names})
    for count in (0, 1, 2, 5, 50):
        result = export(poses=count, check=False)
        assert len(result.poses) == count
    assert result.poses[0]["controls"] == {}
    for values in map(result.values, names):
        assert {single(-0.1), single(0.3)} <= set(values) and min(values) < -0.11 and max(values) > 0.31
        assert all(value == single(value) for value in values) and len(set(values)) == 50
    assert map_text(export().map) == map_text(export().map) != map_text(export(seed=2).map)


def a_controls_values_depend_on_its_name_alone():
    rig, mast, _ = crane()
    before = export(poses=24)
    drive(mast, "location", 0, v=custom(rig, "added"))
    drive(box("flag", rig, "jib"), "rotation_euler", 0, v=custom(bpy.context.scene, "wind"))
    after = export(poses=24)
    assert all(before.values(name) == after.values(name) for name in before.controls)


def the_frame_that_a_file_was_saved_on_changes_nothing():
    rig, mast, _ = crane()
    key(rig, '["luff"]', -1, 0.25, 1)
    drive(mast, "location", 0, "frame / 100")
    first = export()
    bpy.context.scene.frame_set(8)
    assert map_text(export().map) == map_text(first.map) and first.controls["luff"]["default"] == 0.25


def bolts_cost_no_bones():
    rig, *_ = crane()
    for at in range(200):
        box(f"bolt {at}", rig, "jib", size=0.01, location=(0, -at / 200, 0))
    result = export()
    assert len(result.riders) == 202 and all(len(pose["bones"]) == 2 for pose in result.poses)


def poses_stay_out_of_the_band_in_which_a_driver_curve_snaps():
    rig, _ = armature({"bone": None})
    curve = rig.animation_data_create().drivers.new('pose.bones["bone"].location', index=0)
    variable = configure(curve.driver, type="SCRIPTED", expression="v / 2000").variables.new()
    variable.name = "v"
    variable.targets[0].id, variable.targets[0].data_path = custom(rig, "fine", 0.0, 0.0, 1.0)
    result = export(poses=40)
    assert not any(0.02 < value < 0.2 for value in result.values("fine")) and result.map["redrawn_poses"]


def the_text_keeps_blenders_floats_and_a_bone_a_line():
    rig, *_ = hinge()
    text = map_text(export().map)
    rest = json.loads(text)["bones"][1]["rest"]
    columns = [tuple(map(single, rest[name])) for name in ("x", "y", "z", "origin")]
    assert columns == [column[:3] for column in rig.data.bones["arm"].matrix_local.col]
    assert sum(line.strip().startswith('"arm": [') for line in text.splitlines()) == 12


def poses_stay_off_steps_and_huge_angles():
    rig, base, arm = armature({"base": None, "arm": None})
    drive(base, "location", 0, "floor(v * 10)", v=custom(rig, "notch", 0.05, 0.0, 0.7))
    drive(arm, "rotation_euler", 1, "radians(v)", v=custom(rig, "spin_deg", 0.0, -1e7, 1e7))
    result = export(poses=20)
    assert max(map(abs, result.values("spin_deg"))) < 1e5 and "redrawn" in result.messages
    assert all(abs(value * 10 - round(value * 10)) > 1e-6 for value in result.values("notch"))


def an_action_that_holds_a_part_open_keeps_it_open():
    rig, arm, lid = armature({"arm": None, "lid": "arm"})
    key(arm, "rotation_euler", 0, 0, 0.5)
    key(lid, "rotation_euler", 0, 1, 1)
    rig.animation_data.action.use_fake_user = True
    rig.animation_data.action = None
    lid.rotation_euler.x = 0
    (sequence,) = export().sequences.values()
    same([track["control"] for track in sequence["tracks"]], ["arm.rotation_euler.x", "lid.rotation_euler.x"])


def time_stretching_slows_a_sequence():
    _, arm = armature({"arm": None})
    key(arm, "rotation_euler", 0, 0, 0.5)
    configure(bpy.context.scene.render, fps=30, frame_map_old=100, frame_map_new=200)
    bpy.context.scene.frame_set(22)
    assert math.isclose(arm.rotation_euler.x, 0.5)
    assert [each["fps"] for each in export().sequences.values()] == [15]


def a_flat_empty_is_a_bone_and_no_socket():
    rig, *_ = hinge()
    add("flat", parent=rig, bone="arm", scale=(1, 1, 0))
    assert export().moves("flat")


def a_blend_of_half_a_turn_is_warned_of():
    rig, *_ = hinge()
    flipped = add("flipped", rotation_euler=(0, 0, math.pi))
    flap = add("flap", "MESH")
    drive(flap, "location", 0, v=custom(rig, "slide"))
    constrain(flap, "COPY_ROTATION", flipped, influence=0.4)
    assert "half a turn apart" in export(check=False).messages
    flipped.rotation_euler.z = 3.1
    assert "half a turn apart" not in export().messages


def a_blend_of_nearly_equal_rotations_is_reproduced():
    for tilt, scale in (((0, 0, 0), 1), ((1, 2, 0.5), 1), ((2, 0, 3), -1)):
        bpy.ops.wm.read_homefile(use_empty=True)
        rig, boom, _, lever = armature({"boom": None, "tip": "boom", "lever": None}, rotation_euler=tilt)
        configure(rig, scale=(scale,) * 3).data.transform(Matrix.Scale(6, 4))
        drive(lever, "rotation_euler", 0, "radians(v)", v=custom(rig, "trim_deg", 0.0, -3, 3))
        constrain(boom, "COPY_ROTATION", lever, influence=0.5, owner_space="LOCAL", target_space="LOCAL")
        result = export(poses=80)
        assert sum(0.8 < abs(value) < 1.6 for value in result.values("trim_deg")) >= 5


def an_aim_almost_straight_back_is_redrawn_and_its_gap_kept():
    rig, bone = armature({"bone": None})
    behind = bone.bone.head_local * 3 - bone.bone.tail_local * 2
    target = add("target", location=behind)
    drive(target, "location", 0, f"{behind.x} + v", v=custom(rig, "off", 0.002, -0.004, 0.004))
    constrain(bone, "DAMPED_TRACK", target)
    assert all(
        abs(pose["controls"]["off"]) < 0.003 for pose in export(poses=100, check=False).map["redrawn_poses"]
    )


def a_default_pose_that_blender_rounds_is_redrawn():
    """With no swing, its W is 0, and Blender's is 0 or 0.0007, by how the twist rounds."""
    rig, shaft, slide = armature({"shaft": None, "slide": None})
    drive(shaft, "rotation_euler", 0, v=custom(rig, "swing", 0.0, 0.0, 1.0))
    drive(shaft, "rotation_euler", 1, v=custom(rig, "twist", 0.5, 0.0, 1.0))
    swing = {"transform_type": "ROT_W", "rotation_mode": "SWING_TWIST_Y", "transform_space": "LOCAL_SPACE"}
    drive(slide, "location", 2, v={"id": rig, "bone_target": "shaft", **swing})
    assert export().map["redrawn_poses"][0]["controls"] == {}


def a_rotational_difference_near_zero_is_redrawn():
    rig, first, second, needle = armature(dict.fromkeys(("first", "second", "needle")))
    bpy.context.view_layer.update()
    second.matrix = first.matrix
    drive(first, "rotation_euler", 0, "radians(v)", v=custom(rig, "turn_deg", 3.0, -4, 4))
    variable = configure(
        drive(needle, "rotation_euler", 0).driver.variables.new(), name="v", type="ROTATION_DIFF"
    )
    for target, bone in zip(variable.targets, (first, second), strict=True):
        configure(target, id=rig, bone_target=bone.name)
    redrawn = export(poses=100, check=False, controls=("turn_deg",)).map["redrawn_poses"]
    assert all(abs(pose["controls"]["turn_deg"]) < 1.5 for pose in redrawn)


def a_domain_error_gives_zero_for_that_pose_only():
    rig, bone = armature({"bone": None})
    drive(bone, "location", 1, "1 + sqrt(v)", v=custom(rig, "v", -0.5))
    result = export(poses=20)
    for value, pose in zip(result.values("v"), result.poses, strict=True):
        expected = 1 + math.sqrt(value) if value >= 0 else 0
        assert math.isclose(math.hypot(*pose["bones"]["bone"][4:]), expected, abs_tol=1e-5), value


def driver_types_and_curves():
    rig, *bones = armature(dict.fromkeys("abcd"))
    first, second = custom(rig, "first"), custom(rig, "second")
    for bone, kind in zip(bones, ("SUM", "AVERAGE", "MIN", "MAX"), strict=True):
        drive(bone, "location", 0, a=first, b=second).driver.type = kind
    factored = bare(drive(bones[0], "location", 1, v=first)).modifiers.new("GENERATOR")
    configure(factored, mode="POLYNOMIAL_FACTORISED", poly_order=2).coefficients = (2, 1, 0.5, -1)
    keyed = bare(drive(bones[1], "location", 1, v=first))
    for x, y, interpolation in ((-0.4, 0, "BEZIER"), (0, 1, "BACK"), (0.5, 0.2, "LINEAR")):
        keyed.keyframe_points.insert(x, y).interpolation = interpolation
    keyed.modifiers.new("CYCLES")
    drive(bones[2], "location", 1, "")
    drive(bones[3], "location", 1, "round(v * 2) ** 2 % 3", v=first)
    result = export(poses=24)
    assert result.bones["a"]["location"][1]["curve"] == {"polynomial": [-1, -1.5, 1]}
    assert result.bones["d"]["location"][1]["evaluator"] == "python"


def actions_become_sequences_and_do_not_overwrite_poses():
    rig, base, _ = hinge()
    drive(base, "location", 1, "frame / 100")
    for name in ("spare", "strip", "shaky", "active"):
        curve = key(rig, '["angle"]', -1, 0, 0.5, 1)
        action = configure(rig.animation_data.action, name=name, use_fake_user=name == "spare")
        if name == "shaky":
            curve.modifiers.new("NOISE")
        if name in ("strip", "shaky"):
            rig.animation_data.nla_tracks.new().strips.new(name, 1, action)
        if name != "active":
            rig.animation_data.action = None
    reopen()
    result = export()
    same(result.sequences, ["spare", "strip", "shaky", "active", "Timeline"])
    sequence = result.sequences["spare"]
    assert (sequence["fps"], sequence["start"], sequence["end"]) == (24, 1, 21)
    assert [key["at"] for key in sequence["tracks"][1]["curve"]["keys"]] == [[1, 0], [11, 0.5], [21, 1]]


def _painted_hinge():
    rig, *_ = hinge()
    body = add("body", "MESH", rig, "arm")
    for name in ("Paint", "Trim", "Green", "Black"):
        bpy.data.materials.new(name)
    for name in ("Paint", "Trim"):
        body.data.materials.append(bpy.data.materials[name])
    return rig


def variants_and_part_groups_come_from_properties():
    rig = _painted_hinge()
    rig["rigc_variant:plain"] = ""
    rig["rigc_variant:green"] = "Paint = Green"
    bpy.data.objects["body"]["rigc_variant:night"] = {"Paint": "Black", "Trim": "Black"}
    rig["rigc_default_variant"] = "green"
    bpy.context.scene["rigc_parts:front"] = "weights; linkage + pto"
    rig["rigc_fade_time"] = 0.25
    custom(rig, "linkage", 0.0, 0.0, 1.0)
    result = export()
    variants = result.map["variants"]
    assert (variants["default"], variants["slots"], len(variants["finishes"])) == (
        "green",
        ["Paint", "Trim"],
        3,
    )
    assert variants["finishes"][1] == {"name": "green", "materials": {"Paint": "Green", "Trim": "Trim"}}
    groups = [[{"part": "weights"}, {"part": "linkage", "links": ["pto"]}]]
    assert result.map["part_groups"] == {"fade_time": 0.25, "groups": groups}
    same(result.controls, ["angle", "linkage"])


def bad_variants_and_part_groups_are_all_named():
    rig = _painted_hinge()
    rig["rigc_variant:a"], rig["rigc_variant:b"], rig["rigc_variant:c"] = "Roof = Green", "Paint = Pink", 3
    rig["rigc_default_variant"], rig["rigc_parts:x"], rig["rigc_fade_time"] = "d", ";", "slow"
    refused(
        ('slot "Roof"',), ('material "Pink"',), ("variant:c",), ('variant "d"',), ("parts:x",), ("seconds",)
    )


def the_scene_is_left_as_it_was():
    rig, base, arm = hinge()
    drive(base, "location", 1, "frame / 100")
    key(arm, "location", 0, 0, 1)
    key(constrain(arm, "DAMPED_TRACK", add("mast", location=(1, 2, 3))), "influence", -1, 0, 1)
    sun = add("sun", "LIGHT")
    key(sun, "location", 2, 0, 5)
    add("bucket", "MESH", rig, "arm", hide_viewport=True).modifiers.new("smooth", "SUBSURF")
    add("lamp", "MESH", rig, "arm").hide_set(True)
    ground = add("ground", "MESH")
    rig.select_set(True)
    rig.data.pose_position = "REST"
    bpy.context.scene.frame_set(4, subframe=0.5)
    arm.location.x = sun.location.z = 0.77  # posed, but not keyed yet
    before = snapshot()
    assert export().controls["arm.location.x"].get("default", 0) == 0
    same(snapshot().items() - before.items(), [])

    wrong = constrain(base, "SHRINKWRAP", ground)
    refused(("Shrinkwrap",))
    base.constraints.remove(wrong)
    same(snapshot().items() - before.items(), [])
