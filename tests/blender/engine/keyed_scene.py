"""Saves a rig whose bones slide by curves of every kind, and where Blender has them at fractional frames.

Usage: blender -b --python keyed_scene.py -- FOLDER
"""

import itertools
import json
import random
import sys
from pathlib import Path

import bpy

EASED = ["SINE", "QUAD", "CUBIC", "QUART", "QUINT", "EXPO", "CIRC", "BACK", "BOUNCE", "ELASTIC"]
EASINGS = ["AUTO", "EASE_IN", "EASE_OUT", "EASE_IN_OUT"]
CYCLES = ["NONE", "REPEAT", "REPEAT_OFFSET", "MIRROR"]
START, END = 1, 60

rng = random.Random(5)


def add_keys(curve, interpolation, easing="AUTO", frames=(10, 17.5, 22, 31)):
    for frame in frames:
        curve.keyframe_points.insert(frame, rng.uniform(-1, 1))
    for key in curve.keyframe_points:
        key.interpolation, key.easing = interpolation, easing
        key.back, key.period = rng.uniform(0, 3), rng.choice([0, 4.1, 6])
        key.amplitude = rng.choice([0, 0.1, 0.8, 2.5])
    curve.extrapolation = rng.choice(["CONSTANT", "LINEAR"])


def free_handles(curve):
    """Some overlap, and some reach past the next key."""
    add_keys(curve, "BEZIER")
    for key in curve.keyframe_points:
        key.handle_left_type = key.handle_right_type = "FREE"
        key.handle_left = key.co.x - rng.uniform(1, 12), key.co.y + rng.uniform(-1, 1)
        key.handle_right = key.co.x + rng.uniform(1, 12), key.co.y + rng.uniform(-1, 1)


def cycled(curve, before, after):
    add_keys(curve, rng.choice(["BEZIER", "LINEAR"]), frames=(24, 27, 31))
    cycles = curve.modifiers.new("CYCLES")
    cycles.mode_before, cycles.mode_after = before, after
    cycles.cycles_before, cycles.cycles_after = rng.choice([0, 0, 2]), rng.choice([0, 0, 3])


def wave(curve):
    sine = curve.modifiers.new("FNGENERATOR")
    sine.amplitude, sine.phase_multiplier, sine.phase_offset = 0.8, 0.3, -0.3


def curve_makers():
    for shape, easing in [*itertools.product(EASED, EASINGS), *itertools.product(["ELASTIC"] * 3, EASINGS)]:
        yield f"{shape} {easing}", lambda curve, a=shape, b=easing: add_keys(curve, a, b)
    for shape in ["BEZIER", "LINEAR", "CONSTANT"] * 3:
        yield shape, lambda curve, a=shape: add_keys(curve, a)
    for before, after in itertools.product(CYCLES, CYCLES):
        yield f"{before} {after}", lambda curve, a=before, b=after: cycled(curve, a, b)
    yield "wave", wave
    yield "one key", lambda curve: add_keys(curve, "BEZIER", frames=(20,))
    for _ in range(8):
        yield "free", free_handles


def add_slider(name):
    slider = bpy.data.objects.new(name, None)
    bpy.context.scene.collection.objects.link(slider)
    slider.parent = base
    return slider


def drive(slider, axis, name):
    curve = slider.driver_add("location", axis)
    curve.driver.type = "SUM"
    target = curve.driver.variables.new().targets[0]
    target.id, target.data_path = base, f'["{name}"]'
    return curve


def add_property(name, value, **limits):
    base[name] = value
    base.id_properties_ui(name).update(**limits)
    drive(add_slider(name), 0, name)
    return f'["{name}"]'


def new_curve(path):
    if hasattr(action, "fcurve_ensure_for_datablock"):
        return action.fcurve_ensure_for_datablock(base, path)
    return action.fcurves.new(path)


def add_curves():
    """Each slider's X follows a keyed property, and its Y a driver with the same kind of curve."""
    for number, (kind, make) in enumerate(curve_makers()):
        name = f"{number} {kind}"
        keyed = new_curve(add_property(name, 0.0))
        driven = drive(bpy.data.objects[name], 1, "input")
        for modifier in list(driven.modifiers):
            driven.modifiers.remove(modifier)
        driven.keyframe_points.clear()
        for curve in keyed, driven:
            make(curve)
            curve.update()


def add_special_properties():
    clock = new_curve(add_property("input", 5.3, min=0.0, max=60.0))
    limited = new_curve(add_property("limited", 0.0, min=0.0, max=1.0))
    truncated = new_curve(add_property("truncated", 0, min=-9, max=9))
    for curve, values in (clock, (0.3, 59.2)), (limited, (-1, 2)), (truncated, (-4, 5)):
        for frame, value in zip((START, END), values, strict=True):
            curve.keyframe_points.insert(frame, value).interpolation = "LINEAR"
    rounded = add_property("rounded", 0, min=-9, max=9)
    for frame, value in (START, -4), (END, 5):
        base["rounded"], base.location.z, base.rotation_euler.z = value, value / 10, value / 1000
        for path, index in (rounded, -1), ("location", 2), ("rotation_euler", 2):
            base.keyframe_insert(path, index=index, frame=frame)


bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 30
base = bpy.data.objects.new("base", None)
scene.collection.objects.link(base)
action = base.animation_data_create().action = bpy.data.actions.new("everything")
add_special_properties()
add_curves()

samples = []
for frame in [
    START,
    END,
    START - 9,
    END + 17,
    17,
    22,
    31,
    38,
    45,
    52,
    *(rng.randrange(START * 64, END * 64) / 64 for _ in range(150)),
]:
    scene.frame_set(int(frame), subframe=frame % 1)
    heads = {item.name: list(item.matrix_world.translation) for item in scene.objects}
    samples.append({"seconds": (frame - START) / scene.render.fps, "heads": heads})
scene.frame_set(START)

folder = Path(sys.argv[-1])
(folder / "samples.json").write_text(json.dumps(samples))
bpy.ops.wm.save_as_mainfile(filepath=str(folder / "keyed.blend"))
