"""Parts that are held by a pin at each end."""

import math

import bpy
from mathutils import Vector

from .machine import Bone
from .materials import CHROME, IRON, Material
from .shapes import Point, Y, cross_axes, disc, pipe, tube

End = tuple[Bone, Point]  # the bone that carries a pin, and where the pin rests


def tracked(name: str, parent: Bone, seat: bpy.types.Object, aim: bpy.types.Object, length: float) -> Bone:
    """A bone that sits on one pin and points at another."""
    bone = parent.child(name, seat.location, aim.location - seat.location, length)
    bone.pose.constraints.new("COPY_LOCATION").target = seat
    bone.pose.constraints.new("DAMPED_TRACK").target = aim
    return bone


def link(name: str, parent: Bone, base: End, end: End) -> Bone:
    """A rigid bar, for pins that the mechanism keeps a constant distance apart.

    The parent must not turn far from the bar, since an aim is ill-defined at half a turn.
    """
    seat, aim = base[0].socket(f"{name}_base_pin", base[1]), end[0].socket(f"{name}_end_pin", end[1])
    return tracked(name, parent, seat, aim, (aim.location - seat.location).length)


def cylinder(
    name: str, base: End, end: End, radius: float, paint: Material = IRON, pin_axis: Point = Y
) -> tuple[Bone, Bone]:
    """A barrel and a rod, cut to suit the travel of their pins. Each bone is as long as its half."""
    base_pin, rod_pin = base[0].socket(f"{name}_base_pin", base[1]), end[0].socket(f"{name}_rod_pin", end[1])
    spans = [
        (rod_pin.matrix_world.translation - base_pin.matrix_world.translation).length
        for _ in base[0].machine.travel()
    ]
    half = round(min(spans) - 1.6 * radius, 3)
    if max(spans) > 2 * half - radius:
        raise ValueError(f"{name}: no cylinder spans both {min(spans):.3f} and {max(spans):.3f} m")

    a, b = Vector(base[1]), Vector(end[1])
    along = (b - a).normalized()
    barrel = tracked(f"{name}_barrel", base[0], base_pin, rod_pin, half)
    barrel.draw(paint, tube(a + along * radius * 0.5, a + along * (half - radius), radius))
    barrel.draw(IRON, tube(a + along * (half - radius), a + along * half, radius * 1.15))
    barrel.draw(IRON, disc(a, pin_axis, radius * 1.1, radius * 2.2))
    rod = tracked(f"{name}_rod", base[0], rod_pin, base_pin, half)
    rod.draw(CHROME, tube(b, b - along * half, radius * 0.55))
    rod.draw(IRON, disc(b, pin_axis, radius * 1.1, radius * 2.2))
    return barrel, rod


def coil_spring(base: End, end: End, radius: float, paint: Material) -> None:
    """Its skin weights run from one end's bone to the other's, so it compresses evenly."""
    a, b = Vector(base[1]).lerp(end[1], 0.1), Vector(base[1]).lerp(end[1], 0.9)
    u, v = cross_axes(b - a)
    steps, steps_a_turn = 84, 12
    angles = [math.tau * i / steps_a_turn for i in range(steps + 1)]
    path = [a.lerp(b, i / steps) + (u * math.cos(t) + v * math.sin(t)) * radius for i, t in enumerate(angles)]

    def weights(point: Vector) -> dict[str, float]:
        share = min(max((point - a).dot(b - a) / (b - a).length_squared, 0), 1)
        return {base[0].name: 1 - share, end[0].name: share}

    machine = base[0].machine
    machine.skins[machine.name].add(pipe(path, radius * 0.17, 6), paint, weights)
    base[0].draw(IRON, disc(a, b - a, radius * 1.25, 0.012))
    end[0].draw(IRON, disc(b, b - a, radius * 1.25, 0.012))
