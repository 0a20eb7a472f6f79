"""Wheels, seats and other things that several machines have."""

from dataclasses import dataclass

from mathutils import Vector

from .machine import Bone
from .materials import IRON, PLASTIC, RUBBER, SEAT, Material
from .shapes import Point, Y, around, box, circle, cross_axes, disc, lathe, loft, pipe, slab, tube


@dataclass(frozen=True)
class Wheel:
    radius: float  # over the tread
    width: float
    rim_radius: float
    lugs: int
    paint: Material

    def draw(self, bone: Bone, centre: Point, part: str | None = None) -> None:
        half, rim, carcass = self.width / 2, self.rim_radius, self.radius * 0.945
        wall = carcass - rim
        side = [(0.74, rim), (1, rim + wall * 0.4), (0.98, rim + wall * 0.78), (0.78, carcass - wall * 0.04)]
        tyre = [(-0.1, rim), *((-y, r) for y, r in side), (0, carcass), *side[::-1], (0.1, rim)]
        dish = [(0.55, 0.3), (0.4, 0.42), (0.2, 0.8), (0.66, 0.9), (0.82, 0.97), (0.82, 1.04)]
        dish = [*((-y, r) for y, r in dish), *dish[::-1]]
        bolt = disc(Vector(centre) + Vector((rim * 0.2, 0, 0)), Y, rim * 0.04, half * 1.25)
        bone.draw(RUBBER, lathe(centre, Y, [(y * half, r) for y, r in tyre], 40), part=part)
        bone.draw(self.paint, lathe(centre, Y, [(y * half, r * rim) for y, r in dish], 32), part=part)
        bone.draw(IRON, disc(centre, Y, rim * 0.11, half * 1.4), *around(bolt, centre, Y, 8), part=part)
        for sign, phase in ((1, 0.0), (-1, 0.5)):
            lug = loft([self.lug_section(centre, y * sign, back, sink) for y, back, sink in LUG])
            bone.draw(RUBBER, *around(lug, centre, Y, self.lugs, phase), part=part)

    def lug_section(self, centre: Point, y: float, back: float, sink: float) -> list[Vector]:
        thick, top = self.radius * 0.8 / self.lugs, self.radius * (1 - sink)
        corners = ((-1.4, top * 0.9), (-0.8, top), (0.8, top), (1.4, top * 0.9))
        offsets = [(x * thick - back * self.width, y * self.width / 2, z) for x, z in corners]
        return [Vector(centre) + Vector(offset) for offset in offsets]


# A lug from the crown to the shoulder: across the tyre, swept back, and how far it sinks below the tread.
LUG = ((-0.06, -0.16, 0.008), (0.5, 0.04, 0.004), (0.98, 0.16, 0.035))


def seat(bone: Bone, back: Point, width: float) -> None:
    """`back` is the middle of the cushion's lower rear edge."""
    x, y, z = back
    rest = [(x + 0.1, z + 0.05), (x - 0.02, z + 0.66), (x - 0.12, z + 0.64), (x - 0.04, z + 0.03)]
    bone.draw(SEAT, box((x, y - width / 2, z), (x + 0.5, y + width / 2, z + 0.13), 0.03))
    bone.draw(SEAT, slab(rest, y - width / 2, y + width / 2, 0.025))
    bone.draw(SEAT, box((x - 0.13, y - 0.12, z + 0.62), (x - 0.03, y + 0.12, z + 0.82), 0.025))


def steering_wheel(parent: Bone, foot: Point, hub: Point) -> Bone:
    """Its bone points up the column, so a positive turn is to the left."""
    centre = Vector(hub)
    axis = centre - Vector(foot)
    rim = circle(centre, cross_axes(axis), 0.18, 18)
    parent.draw(PLASTIC, tube(foot, hub, 0.03))
    bone = parent.child("steering_wheel", hub, axis)
    bone.draw(PLASTIC, pipe([*rim, rim[0]], 0.017), disc(hub, axis, 0.055, 0.04))
    bone.draw(PLASTIC, *(tube(hub, rim[i], 0.014) for i in (0, 9, 13)))
    return bone


def lamp(bone: Bone, lens: Material, centre: Point, facing: int, size: tuple[float, float]) -> None:
    """A lamp that shines along +X or -X. `size` is its width and height."""
    middle = Vector(centre)
    housing, glass = Vector((0.035, size[0] / 2, size[1] / 2)), Vector((0.01, size[0] * 0.42, size[1] * 0.38))
    front = middle + Vector((0.035 * facing, 0, 0))
    bone.draw(PLASTIC, box(middle - housing, middle + housing, 0.008))
    bone.draw(lens, box(front - glass, front + glass))
