"""Times Blender's own evaluation of the open benchmark tractor.

usage: blender -b bench_tractor.blend --python in_blender.py -- MAP OUTPUT

Writes the nanoseconds that a pose takes, from setting the controls to the end of the update.
"""

import json
import random
import sys
import time
from pathlib import Path

import bpy
from mathutils import Quaternion, Vector

ROUNDS, POSES = 20, 64


def pose(armature, controls):
    for name, value in controls.items():
        armature[name] = float(value)
    armature.update_tag()
    bpy.context.view_layer.update()


def check(armature, rig):
    defaults = {control["name"]: control.get("default", 0) for control in rig["controls"]}
    for test_pose in rig["test_poses"]:
        pose(armature, defaults | test_pose.get("controls", {}))
        for name, (x, y, z, w, *translation) in test_pose["bones"].items():
            bone = armature.pose.bones[name]
            tail = Quaternion((w, x, y, z)) @ bone.bone.tail_local + Vector(translation)
            assert (tail - bone.tail).length < 1e-4, f"{name} is not where the map has it"


def time_round(armature, rig, generator):
    ranges = {control["name"]: (control.get("min", 0), control.get("max", 1)) for control in rig["controls"]}
    poses = [{name: generator.uniform(*ends) for name, ends in ranges.items()} for _ in range(POSES)]
    start = time.perf_counter_ns()
    for controls in poses:
        pose(armature, controls)
    return (time.perf_counter_ns() - start) / POSES


def main():
    map_path, output = (Path(argument) for argument in sys.argv[-2:])
    rig = json.loads(map_path.read_text(encoding="utf-8"))
    (armature,) = (item for item in bpy.data.objects if item.type == "ARMATURE")
    check(armature, rig)
    generator = random.Random(1)
    output.write_text(f"{min(time_round(armature, rig, generator) for _ in range(ROUNDS)):.0f}\n")


main()
