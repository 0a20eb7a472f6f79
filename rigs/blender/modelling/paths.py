"""Parts that lie along a curve: tracks and hoses."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import bpy
from mathutils import Vector
from mathutils.geometry import interpolate_bezier

from .machine import Bone, Control, Machine, lock
from .materials import IRON, RUBBER, STEEL
from .shapes import Point, Shape, Y, disc, pipe
from .skin import solid


def add_curve(machine: Machine, name: str, kind: str) -> bpy.types.Object:
    data = bpy.data.curves.new(name, "CURVE")
    data.dimensions, data.use_path = "3D", True
    data.splines.new(kind)
    return machine.add(name, data)


def hook(curve: bpy.types.Object, points: Iterable[int], bone: Bone) -> None:
    """A Bezier point counts as three, with its handles."""
    modifier = curve.modifiers.new(bone.name, "HOOK")
    modifier.object, modifier.subtarget = bone.machine.rig, bone.name
    modifier.vertex_indices_set(list(points))
    modifier.matrix_inverse = bone.pose.bone.matrix_local.inverted() @ curve.matrix_basis


def track(
    machine: Machine, side: str, loop: Sequence[Point], travel: Control, count: int, shoe: Sequence[Shape]
) -> bpy.types.Object:
    """Lays a strip of faces along a closed path, with a shoe on each. Gives the path.

    The loop starts on its top run and goes forward. A shoe is drawn about its middle, with +Z outward.
    """
    path = add_curve(machine, f"track_path_{side}", "POLY")
    path.location.y = loop[0][1]
    spline = path.data.splines[0]
    spline.points.add(len(loop) - 1)
    for point, (x, _, z) in zip(spline.points, loop, strict=True):
        point.co = (x, 0, z, 1)
    spline.use_cyclic_u = True

    length = sum(math.dist(a, b) for a, b in pairwise([*loop, loop[0]]))
    corners = [(0, -0.1, 0), (length / count, -0.1, 0), (length / count, 0.1, 0), (0, 0.1, 0)]
    strip = machine.add(f"track_{side}", bpy.data.meshes.new(f"track_{side}"))
    strip.data.from_pydata(corners, [], [(0, 1, 2, 3)])
    strip.location = path.location
    strip.modifiers.new("Array", "ARRAY").count = count
    strip.modifiers.new("Curve", "CURVE").object = path
    strip.instance_type, strip.show_instancer_for_render = "FACES", False
    machine.drive(strip.driver_add("location", 0), travel, f"fmod(v,{length:.6f})")
    lock(solid(f"shoe_{side}", strip, IRON, *shoe))
    return path


def hose(name: str, base: Bone, end: Bone, bezier: Sequence[Point], count: int) -> None:
    """A Spline IK chain on one Bezier segment, whose ends and their handles are hooked to two bones."""
    machine, (start, leaving, arriving, finish) = base.machine, map(Vector, bezier)
    path = add_curve(machine, f"{name}_path", "BEZIER")
    first, points = (2 * start - leaving, start, leaving), path.data.splines[0].bezier_points
    points.add(1)
    for point, places in zip(points, (first, (arriving, finish, 2 * finish - arriving)), strict=True):
        point.handle_left, point.co, point.handle_right = places
    hook(path, range(3), base)
    hook(path, range(3, 6), end)

    line = interpolate_bezier(start, leaving, arriving, finish, 40 * count + 1)
    along = [0.0]
    for a, b in pairwise(line):
        along.append(along[-1] + (b - a).length)

    def at(share: float) -> Vector:
        return line[min(range(len(line)), key=lambda i: abs(along[i] - share * along[-1]))]

    bones = [base]
    for i in range(count):
        head, tail = at(i / count), at((i + 1) / count)
        bones.append(machine.bone(f"{name}_{i + 1}", bones[-1], head, tail - head, z_axis=Y))
    solver = bones[-1].pose.constraints.new("SPLINE_IK")
    solver.target, solver.chain_count, solver.use_even_divisions = path, count, True

    def weights(point: Vector) -> dict[str, float]:
        """They pass from one bone's middle to the next one's."""
        nearest = min(range(len(line)), key=lambda i: (line[i] - point).length)
        place = min(max(count * along[nearest] / along[-1] - 0.5, 0), count - 1)
        lower = min(int(place), count - 2)
        return {bones[lower + 1].name: lower + 1 - place, bones[lower + 2].name: place - lower}

    machine.skins[machine.name].add(pipe(line[::10], 0.02, 8), RUBBER, weights)
    base.draw(STEEL, disc(start, leaving - start, 0.032, 0.09))
    end.draw(STEEL, disc(finish, arriving - finish, 0.032, 0.09))
