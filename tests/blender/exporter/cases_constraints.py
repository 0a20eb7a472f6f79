"""Constraints as they are used on machines. The random rigs cover their options."""

from kit import add, armature, configure, constrain, custom, drive, export, hinge, key, refused, same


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
