"""Sequences play as Blender plays them. The compiler must reproduce the samples in every exported map."""

import math
from pathlib import Path

import bpy
from kit import add, armature, configure, custom, drive, export, hinge, key, reopen, same, snapshot

_HAS_SLOTS = bpy.app.version >= (4, 4)


def _door(*angles, name="Open"):
    """An object with keys on its Z rotation, ten frames apart, in a scene of 48 frames."""
    bpy.context.scene.frame_end = 48
    door = add("door", "MESH")
    curve = key(door, "rotation_euler", 2, *angles)
    door.animation_data.action.name = name
    return door, curve


def _push_down(thing, start=1, **settings):
    data = thing.animation_data
    action, data.action = data.action, None
    return configure(data.nla_tracks.new().strips.new(action.name, start, action), **settings)


def _set_aside(thing, name):
    """Leaves the active action with a fake user alone."""
    configure(thing.animation_data.action, name=name, use_fake_user=True)
    thing.animation_data.action = None


def _crane(name, y=0):
    crane = add(name, "MESH", location=(0, y, 0))
    drive(crane, "rotation_euler", 2, v=custom(crane, "slew"))
    return crane


def _played(thing):
    """Its Z rotation on each frame of the scene."""
    scene, angles = bpy.context.scene, []
    for frame in range(scene.frame_start, scene.frame_end + 1):
        scene.frame_set(frame)
        angles.append(thing.rotation_euler.z)
    scene.frame_set(scene.frame_start)
    return angles


def _tracks(sequence):
    return {track["control"]: track for track in sequence["tracks"]}


def _assert_sampled(sequence, expected):
    curve = _tracks(sequence)["door.rotation_euler.z"]["curve"]
    for frame, value in enumerate(expected, 1):
        index = min(max(round(frame - curve["start"] / curve.get("step", 1)), 0), len(curve["samples"]) - 1)
        assert math.isclose(curve["samples"][index], value, abs_tol=1e-6), frame


def extrapolated_keys_last_to_the_scenes_end_and_beyond():
    _, curve = _door(0, 1)
    curve.extrapolation = "LINEAR"
    for point in curve.keyframe_points:
        point.interpolation = "LINEAR"
    sequence = export().sequences["Open"]
    samples = sequence["tracks"][0]["test_samples"]
    assert sequence["end"] == 48 and samples["frames"][-1] > 48 and samples["values"][-1] > 4.7


def a_plain_cycle_and_a_manual_range_keep_their_length():
    door, curve = _door(0, 1, 0)
    cycles = curve.modifiers.new("CYCLES")
    assert export().sequences["Open"]["end"] == 21
    cycles.mode_after = "MIRROR"
    assert export().sequences["Open"]["end"] == 48
    configure(door.animation_data.action, use_frame_range=True, frame_start=3, frame_end=30)
    assert export().sequences["Open"]["end"] == 30


def one_key_and_a_sine_modifier_swing_for_ever():
    _, curve = _door(0)
    configure(curve.modifiers.new("FNGENERATOR"), amplitude=0.8, phase_multiplier=0.3, phase_offset=-0.3)
    sequence = export().sequences["Open"]
    assert sequence["end"] == 48 and "wave" in sequence["tracks"][0]["curve"]


def other_modifiers_are_sampled_on_every_frame():
    door, curve = _door(0, 1, 0.5)
    for kind in ("NOISE", "STEPPED", "LIMITS", "ENVELOPE"):
        modifier = curve.modifiers.new(kind)
        sequence = export(poses=2).sequences["Open"]
        _assert_sampled(sequence, _played(door))
        assert ("interpolation" in sequence["tracks"][0]["curve"]) == (kind == "STEPPED")
        curve.modifiers.remove(modifier)


def baked_samples_are_kept():
    door, curve = _door(0, 1, 0.5)
    curve.convert_to_samples(1, 22)
    _assert_sampled(export().sequences["Open"], _played(door))


def level_keys_move_by_their_handles_but_not_by_noise():
    door, curve = _door(0, 0)
    key(door, "location", 0, 0, 2e-5, -2e-5)
    key(door, "scale", 1, 1, 0.99998)
    configure(curve.keyframe_points[0], handle_right_type="FREE", handle_right=(4, 1))
    same(export().controls, ["door.rotation_euler.z"])


def a_strips_blend_in_makes_the_timeline_a_sequence():
    door, _ = _door(1.4, 1.4, 1.4, 1.4, 1.4)
    _push_down(door, blend_in=30)
    expected = _played(door)
    bpy.context.scene.frame_set(40)
    result = export()
    same(result.sequences, ["Open", "Timeline"])
    _assert_sampled(result.sequences["Timeline"], expected)
    assert result.range("door.rotation_euler.z") == (0, 1.4)


def the_timeline_has_timed_and_layered_strips_and_plain_actions():
    door, _ = _door(0, 1)
    _push_down(door, 5, repeat=2.5, scale=1.3, use_reverse=True)
    key(door, "rotation_euler", 2, 0, 0.2, -0.3)
    configure(door.animation_data, action_blend_type="ADD", action_influence=0.5)
    key(add("flap", "MESH", door), "location", 0, 0, 1)
    configure(bpy.context.scene.render, frame_map_old=100, frame_map_new=200)
    timeline = export().sequences["Timeline"]
    _assert_sampled(timeline, _played(door))
    assert timeline["fps"] == 12 and "keys" in _tracks(timeline)["flap.location.x"]["curve"]


def strips_that_change_nothing_or_do_not_play_add_no_timeline():
    door, _ = _door(0, 1)
    _push_down(door)
    key(door, "rotation_euler", 2, 1, 0)
    door.animation_data.action.name = "Shut"
    _push_down(door, 7)
    door.animation_data.nla_tracks[1].mute = True
    same(export().sequences, ["Open", "Shut"])


def properties_of_any_data_block_and_type_play():
    rig, base, _ = hinge()
    holders = (bpy.context.scene, rig.data, add("hidden", hide_viewport=True))
    for at, (holder, values) in enumerate(zip(holders, ((0.0, 1.0), (0, 5), (0.5, -1.0)), strict=True)):
        drive(base, "location", at, v=custom(holder, f"p{at}", values[0], -9, 9))
        key(holder, f'["p{at}"]', -1, *values)
        _push_down(holder, 4)
    tracks = _tracks(export().sequences["Timeline"])
    assert (len(bpy.data.scenes), len(bpy.data.actions)) == (1, 3)
    assert [tracks[f"p{at}"]["test_samples"]["values"][-1] for at in range(3)] == [1, 5, -1]


def a_file_saved_in_tweak_mode_keeps_its_sequences():
    door, _ = _door(0, 1.5)
    data = door.animation_data
    _push_down(door, select=True)
    data.nla_tracks.active = configure(data.nla_tracks[0], select=True)
    key(door, "location", 2, 0, 1.5)
    data.action.name = "Raise"
    before = export().map["sequences"]
    data.use_tweak_mode = True
    reopen()
    assert export().map["sequences"] == before and len(before) == 2
    data = bpy.data.objects["door"].animation_data
    assert data.use_tweak_mode and data.action.name == "Open"


def each_slot_of_a_spare_action_moves_its_own_object():
    left, right = _crane("left"), _crane("right", 3)
    key(left, '["slew"]', -1, 0, 0.8)
    if not _HAS_SLOTS:
        _set_aside(left, "Swing")
        result = export()
        assert not result.sequences and 'warning: action "Swing"' in result.messages
        return
    action = right.animation_data.action = left.animation_data.action
    right.animation_data.action_slot = action.slots.new("OBJECT", "right")
    key(right, '["slew"]', -1, 0, -0.3)
    _set_aside(left, "Swing")
    _set_aside(right, "Swing")
    before = snapshot()
    tracks = _tracks(export().sequences["Swing"])
    assert {name: each["test_samples"]["values"][-1] for name, each in tracks.items()} == {
        "left.slew": 0.8,
        "right.slew": -0.3,
    }
    same(snapshot().items() - before.items(), [])
    assert (left.animation_data.last_slot_identifier, left.animation_data.action) == ("OBleft", None)


def two_slots_on_one_object_are_two_sequences():
    door, _ = _door(0, 1)
    data, action = door.animation_data, door.animation_data.action
    _push_down(door, mute=True)
    data.action = action
    if _HAS_SLOTS:
        data.action_slot = action.slots.new("OBJECT", "wide")
        key(door, "rotation_euler", 2, 0, 2)
    same(export().sequences, ["Open", "Open wide"] if _HAS_SLOTS else ["Open"])


def a_spare_action_never_lands_on_another_object():
    rig, *_ = hinge()
    other, *bones = armature({"base": None, "leg": "base", "foot": "leg"}, "Walker")
    for bone in bones:
        key(bone, "location", 0, 0, 1)
    _set_aside(other, "Walk")
    bpy.data.objects.remove(other)

    cube = add("Cube", "MESH", rig, "arm")
    key(cube, "location", 2, 0, 1)
    _set_aside(cube, "Lift")
    cube.name = "hook"
    add("Cube", "MESH", rig, "base")
    result = export()
    same(result.controls, ["angle", "hook.location.z"] if _HAS_SLOTS else ["angle"])
    assert "Walk" not in result.sequences


def a_scenes_spare_action_stays_off_an_object_with_the_same_property():
    _crane("crane")
    other = bpy.data.scenes.new("other")
    custom(other, "slew")
    key(other, '["slew"]', -1, 0, 1)
    _set_aside(other, "Weather")
    bpy.data.scenes.remove(other)
    assert not export().sequences


def a_linked_objects_actions_play():
    door, _ = _door(0, 1)
    _push_down(door, 9)
    key(door, "location", 0, 0, 1)
    door.animation_data.action.name = "Slide"
    library = str(Path("door.blend").resolve())
    bpy.data.libraries.write(library, {door})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(library, link=True) as (_, wanted):
        wanted.objects = ["door"]
    bpy.context.scene.collection.objects.link(wanted.objects[0])
    same(export().sequences, ["Open", "Slide", "Timeline"])
    wanted.objects[0].override_create(remap_local_usages=True)
    same(export().sequences, ["Open", "Slide", "Timeline"])


def a_shape_keys_strip_plays():
    bellows = add("bellows", "MESH")
    bellows.shape_key_add(name="Basis")
    key(bellows.shape_key_add(name="Squash"), "value", -1, 0, 1)
    _push_down(bellows.data.shape_keys, 5)
    bellows.data.shape_keys.key_blocks["Squash"].mute = True
    drive(add("lid", "MESH"), "location", 2, v=(bellows.data.shape_keys, 'key_blocks["Squash"].value'))
    assert export().sequences["Timeline"]["tracks"][0]["test_samples"]["values"][-1] == 1


def keys_on_a_locked_channel_count():
    _, _, fore = armature({"upper": None, "fore": "upper"})
    key(fore, "rotation_euler", 0, 0, 1)
    key(fore, "location", 1, 0, 0.3)
    fore.lock_location = (True, True, True)
    (sequence,) = export().sequences.values()
    same(_tracks(sequence), ["fore.rotation_euler.x", "fore.location.y"])
