"""Constraints as they are used on machines. The random rigs cover their options."""

import bmesh
import bpy
from kit import (
    add,
    armature,
    box,
    collect,
    configure,
    constrain,
    custom,
    drive,
    export,
    hinge,
    instance,
    key,
    modify,
    refused,
    same,
    xyz,
)


def _set_aside(thing):
    """Gives the settings with which an Action constraint plays the thing's action."""
    data = thing.animation_data
    settings = {"action": data.action} | (
        {"action_slot": data.action_slot} if hasattr(data, "action_slot") else {}
    )
    data.action.use_fake_user = True
    data.action = None
    return settings | {"frame_start": 1, "frame_end": 21}


def one_control_plays_an_action_on_a_leg_and_a_door():
    rig, leg, door = armature({"leg": None, "door": None})
    key(leg, "rotation_euler", 0, 0, 0, 1.5)
    key(door, "rotation_euler", 2, 0, 1.2, 0)
    played, retract = _set_aside(rig), custom(rig, "retract", 0.0, 0.0, 1.0)
    for bone in (leg, door):
        drive(constrain(bone, "ACTION", use_eval_time=True, **played), "eval_time", -1, v=retract)
    result = export()
    same(result.controls, ["retract"])
    assert result.moves("leg") and result.moves("door") and not result.sequences


def a_lever_plays_an_objects_action_on_a_bone():
    rig, lever, flap = armature({"lever": None, "flap": None})
    key(rig, "location", 2, 0, 0.4, 1)
    settings = {"transform_channel": "ROTATION_X", "target_space": "LOCAL", "min": -30, "max": 30}
    constrain(flap, "ACTION", lever, use_bone_object_action=True, **settings, **_set_aside(rig))
    result = export()
    same(result.controls, ["lever.rotation_euler.x"])
    assert result.moves("flap")


def what_an_action_constraint_cannot_play_is_named():
    rig, *_ = hinge()
    for name, path in (("shaky", "location"), ("shifted", "delta_location"), ("flipped", "location")):
        thing = add(name, "MESH", rig, "arm", rotation_mode="QUATERNION" if name == "flipped" else "XYZ")
        curve = key(thing, path, 0, 0, 1)
        if name == "shaky":
            curve.modifiers.new("NOISE")
        constrain(thing, "ACTION", use_eval_time=True, **_set_aside(thing))
    refused(('"shaky"', "NOISE"), ('"shifted"', "delta"), ('"flipped"', "Euler"))


def a_wheel_stops_on_a_ramp():
    _, wheel = armature({"wheel": None})
    drive(wheel, "location", 1, "-v", v=custom(wheel, "sink_m", 0.0, 0.0, 2.0))
    constrain(wheel, "FLOOR", add("ramp", rotation_euler=(0, 0.2, 0)), offset=0.05, use_rotation=True)
    result = export()
    same(result.controls, ["sink_m"])
    assert result.moves("wheel")


def a_bracket_hangs_between_two_bones():
    rig, base, _ = hinge()
    blend = constrain(add("bracket", "MESH", location=(0.3, 0, 0.7)), "ARMATURE", base)
    configure(blend.targets.new(), target=rig, subtarget="arm", weight=0.6)
    for preserves_volume in (False, True):
        blend.use_deform_preserve_volume = preserves_volume
        result = export()
        same(result.controls, ["angle"])
        assert result.moves("bracket")


def _hose(segments=6):
    """A B-Bone that stretches from the base to a port on the arm."""
    rig, _, arm, port, hose = armature({"base": None, "arm": "base", "port": "arm", "hose": "base"})
    drive(arm, "rotation_euler", 0, "v/2", v=custom(rig, "angle"))
    configure(hose.bone, bbone_segments=segments, bbone_handle_type_end="ABSOLUTE")
    hose.bone.bbone_custom_handle_end = port.bone
    constrain(hose, "STRETCH_TO", port, head_tail=0.5)
    return rig, hose


def _sleeve(rig, weights, name="sleeve"):
    """A box halfway along the first of the bones, with each bone's weight on all of it."""
    bone = rig.data.bones[next(iter(weights))]
    mesh = box(name, rig, size=0.4, location=(bone.head_local + bone.tail_local) / 2)
    modify(mesh, "ARMATURE", object=rig)
    for group, weight in weights.items():
        mesh.vertex_groups.new(name=group).add(range(8), weight, "REPLACE")
    return mesh


def _segments(result):
    return [name for name in result.bones if "segment" in name]


def a_clamp_rides_a_hose_of_one_b_bone():
    _, hose = _hose()
    constrain(box("clamp"), "COPY_TRANSFORMS", hose, head_tail=0.4, use_bbone_shape=True)
    result = export()
    same(result.controls, ["angle"])
    same(_segments(result), [f"hose segment {at}" for at in range(7)])
    assert result.moves("clamp") and not result.left_out


def only_a_b_bone_that_deforms_gets_segments():
    rig, hose = _hose(2)
    skin = _sleeve(rig, {"arm": 1})
    assert not _segments(export()) and "bbone" not in export().bones["hose"]
    skin.vertex_groups.new(name="hose").add(range(4), 0.5, "REPLACE")
    assert len(_segments(export())) == 3
    hose.bone.use_deform = False
    assert not _segments(export())


def a_free_handle_of_a_b_bone_is_a_control():
    rig, hose, tip = armature({"hose": None, "tip": None})
    configure(hose.bone, bbone_segments=4, bbone_handle_type_end="TANGENT", bbone_custom_handle_end=tip.bone)
    _sleeve(rig, {"hose": 1})
    result = export()
    same(result.controls, xyz("tip.rotation_euler"))
    assert result.moves("hose segment 3")


def a_b_bone_bends_in_each_instance():
    rig, _ = _hose(2)
    hoses = collect("hoses", rig, _sleeve(rig, {"hose": 1}))
    for name, x in (("left", -1), ("right", 1)):
        instance(name, hoses, location=(x, 0, 0))
    assert export().moves("right.hose segment 1")


def a_b_bone_whose_segments_are_keyed_is_refused():
    _, hose = _hose()
    key(hose.bone, "bbone_segments", -1, 2, 8)
    refused(('bone "hose"', "bbone_segments", "keys"))


def rivets_hang_on_the_vertices_of_a_plate_and_of_a_skin():
    rig, *_ = hinge()
    plate = box("plate", rig, "arm")
    modify(plate, "MIRROR")
    skin = configure(_sleeve(rig, {"arm": 0.7, "base": 0.3}), parent=None)
    for mesh in (plate, skin):
        for kind in ("VERTEX", "VERTEX_3"):
            box(f"{mesh.name} {kind}", mesh, parent_type=kind, parent_vertices=(1, 3, 6))
    result = export()
    same(result.controls, ["angle"])
    assert all(
        result.moves(f"{mesh} {kind}") for mesh in ("plate", "sleeve") for kind in ("VERTEX", "VERTEX_3")
    )


def a_lamp_sits_on_a_vertex_group():
    rig, *_ = hinge()
    for mesh in (box("plate", rig, "arm"), _sleeve(rig, {"arm": 1})):
        mesh.vertex_groups.new(name="top").add((1, 3, 5, 7), 1, "REPLACE")
        constrain(box(f"{mesh.name} lamp"), "COPY_TRANSFORMS", mesh, subtarget="top")
    modify(bpy.data.objects["plate"], "SUBSURF")
    result = export()
    assert result.moves("plate lamp") and result.moves("sleeve lamp")


def _lamp_on_a_squashed_skin(vertices):
    rig, arm = armature({"arm": None})
    drive(arm, "scale", 0, "1 + 0.3 * v", v=custom(rig, "squash"))
    skin = _sleeve(rig, {"arm": 1})
    skin.vertex_groups.new(name="seat").add(vertices, 1, "REPLACE")
    constrain(box("lamp"), "COPY_TRANSFORMS", skin, subtarget="seat")
    return arm, skin


def a_flat_group_keeps_its_orientation_under_an_uneven_scale():
    _, skin = _lamp_on_a_squashed_skin((1, 3, 5, 7))
    faces = bmesh.new()
    faces.from_mesh(skin.data)
    bmesh.ops.delete(faces, geom=[face for face in faces.faces if face.normal.z < 0.5], context="FACES_ONLY")
    faces.to_mesh(skin.data)
    assert export().moves("lamp")


def a_corner_that_an_uneven_scale_distorts_is_named():
    arm, _ = _lamp_on_a_squashed_skin((7,))
    refused(('"lamp"', '"sleeve"', 'bone "arm"', "uneven"))
    for axis in (1, 2):
        drive(arm, "scale", axis, "1 + 0.3 * v", v=(arm.id_data, '["squash"]'))
    assert export().moves("lamp")


def vertices_that_no_bones_can_stand_for_are_named():
    rig, *_ = hinge()
    blended, smooth, dented = (_sleeve(rig, {"arm": 0.5, "base": 0.5}, name) for name in "abc")
    constrain(box("tilted"), "COPY_ROTATION", blended, subtarget="arm")
    constrain(box("local"), "COPY_LOCATION", blended, subtarget="arm", target_space="LOCAL")
    modify(smooth, "SUBSURF")
    box("rivet", smooth, parent_type="VERTEX")
    dented.shape_key_add()
    dent = dented.shape_key_add(name="dent")
    dent.data[0].co.x += 0.1
    drive(dent, "value", -1, v=(rig, '["angle"]'))
    box("badge", dented, parent_type="VERTEX")
    refused(
        ('"tilted"', "orientation"),
        ('"local"', "World"),
        ('"rivet"', '"Subsurf"'),
        ('"badge"', 'shape key "dent"'),
    )


def a_bone_cannot_target_its_own_armatures_skin():
    rig, arm, strut = armature({"arm": None, "strut": None})
    drive(arm, "rotation_euler", 0, v=custom(rig, "angle"))
    skin = configure(_sleeve(rig, {"arm": 1}), hide_render=True)
    skin.hide_set(True)
    constrain(strut, "DAMPED_TRACK", skin, subtarget="arm")
    refused(('bone "strut"', "cycle"))


def a_closed_group_has_no_orientation():
    rig, *_ = hinge()
    plate = box("plate", rig, "arm")
    plate.vertex_groups.new(name="all").add(range(8), 1, "REPLACE")
    constrain(box("near"), "COPY_LOCATION", plate, subtarget="all")
    assert export().moves("near")
    constrain(box("vane"), "COPY_ROTATION", plate, subtarget="all")
    refused(('"vane"', "normals cancel"))


def tracking_and_noise_are_named_with_a_way_out():
    rig, *_ = hinge()
    for kind in ("CAMERA_SOLVER", "OBJECT_SOLVER", "FOLLOW_TRACK"):
        constrain(box(kind, rig, "arm"), kind)
    drive(box("shaky", rig, "arm"), "location", 0, v=(rig, '["angle"]')).modifiers.new("NOISE")
    kinds = ("Camera Solver", "Object Solver", "Follow Track")
    refused(*((kind, "Bake Action") for kind in kinds), ('"shaky"', "NOISE", "sines"))
