"""Builds one of the benchmark's tracks, by the name of the file to write.

blender -b --factory-startup --python-exit-code 1 --python tracks.py -- followers.blend
"""

import sys
from pathlib import Path

import bpy

LINKS, LENGTH = 48, 6.0
LOOP = ((-1, 0.6), (1, 0.6), (1.3, 0.3), (0.9, 0), (0, 0), (-0.9, 0), (-1.3, 0.3))


def add(name, data=None):
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def quad(name, length):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(0, -0.1, 0), (length, -0.1, 0), (length, 0.1, 0), (0, 0.1, 0)], [], [(0, 1, 2, 3)])
    return add(name, mesh)


def add_loop():
    """A Bezier curve of the usual resolution, which has 84 points."""
    loop = add("loop", bpy.data.curves.new("loop", "CURVE"))
    loop.data.dimensions, spline = "3D", loop.data.splines.new("BEZIER")
    spline.bezier_points.add(len(LOOP) - 1)
    for point, (x, z) in zip(spline.bezier_points, LOOP[1:] + LOOP[:1], strict=True):
        point.co, point.handle_left_type, point.handle_right_type = (x, 0, z), "AUTO", "AUTO"
    spline.use_cyclic_u = True
    return loop


def drive(curve, holder, name, reach, expression="v"):
    holder[name] = 0.0
    holder.id_properties_ui(name).update(min=-reach, max=reach)
    curve.driver.expression, variable = expression, curve.driver.variables.new()
    variable.name, variable.targets[0].id, variable.targets[0].data_path = "v", holder, f'["{name}"]'


def followers():
    loop = add_loop()
    for at in range(LINKS):
        follow = quad(f"link {at:02}", 0.1).constraints.new("FOLLOW_PATH")
        follow.target, follow.use_fixed_location, follow.use_curve_follow = loop, True, True
        drive(follow.driver_add("offset_factor"), loop, "travel_m", 3.0, f"(v/{LENGTH} + {at}/{LINKS}) % 1")


def instances():
    loop, strip = add_loop(), quad("strip", LENGTH / LINKS)
    strip.modifiers.new("Array", "ARRAY").count = LINKS
    strip.modifiers.new("Curve", "CURVE").object = loop
    strip.instance_type = "FACES"
    quad("link", 0.1).parent = strip
    drive(strip.driver_add("location", 0), loop, "travel_m", 3.0)
    return loop


def sprung_instances():
    loop = instances()
    for at in (2, 3, 4):
        wheel, hook = add(f"wheel {at}"), loop.modifiers.new("Hook", "HOOK")
        drive(wheel.driver_add("location", 2), loop, f"wheel_{at}_m", 0.08)
        hook.object = wheel
        hook.vertex_indices_set(range(3 * at, 3 * at + 3))


path = Path(sys.argv[-1]).resolve()
bpy.ops.wm.read_factory_settings(use_empty=True)
globals()[path.stem]()
bpy.ops.wm.save_as_mainfile(filepath=str(path))
