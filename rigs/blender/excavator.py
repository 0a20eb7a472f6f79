"""A tracked excavator, rigged as an artist would: handles and constraints, with no properties or drivers.

The origin is on the ground under the slewing ring.
"""

import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from mathutils import Vector
from modelling.fittings import lamp, seat
from modelling.linkages import cylinder
from modelling.machine import Bone, Control, Machine
from modelling.materials import AMBER, CHROME, GLASS, IRON, LAMP, PLASTIC, RUBBER, STEEL, Material
from modelling.shapes import SIDES, Point, X, Y, Z, arc, beam, box, disc, pipe, slab, spread, tube

YELLOW = Material("Digger yellow", 0xF0B012, 0.35)

# The pins of the arm. The last four are the corners of the four-bar linkage.
BOOM_FOOT, STICK_PIVOT = (0.55, 0, 1.35), (3.75, 0, 3.1)
BUCKET_PIVOT, IDLER_PIVOT, KNEE, BUCKET_EAR = (4.3, 0, 1.15), (4.21, 0, 1.47), (4.66, 0, 1.52), (4.6, 0, 1.08)


def beside(point: Point, y: float) -> Point:
    return (point[0], y, point[2])


def limb(parent: Bone, name: str, head: Point, tail: Point) -> Bone:
    """A bone along a member, rolled so that it bends about its own X axis, which is rig space's Y."""
    span = Vector(tail) - Vector(head)
    return parent.machine.bone(name, parent, head, span, z_axis=Vector(Y).cross(span))


def add_tracks(base: Bone) -> None:
    belt = [*arc((1.15, 0.34), 0.31, -90, 90), *arc((-1.15, 0.34), 0.31, 90, 270)]
    shoes = [*((x, z) for x in spread(-1.02, 1.02, 15) for z in (0.03, 0.65)), *belt[1::2]]
    base.draw(IRON, box((-0.7, -0.75, 0.3), (0.7, 0.75, 0.66), 0.06), disc((0, 0, 0.74), Z, 0.55, 0.18))
    for _, s in SIDES:
        base.draw(
            RUBBER, slab(belt, s * 0.68, s * 1.12), *(disc((x, s * 0.9, z), Y, 0.03, 0.46) for x, z in shoes)
        )
        base.draw(STEEL, *(disc((x, s * 0.9, 0.34), Y, 0.24, 0.47) for x in (-1.15, 1.15)))
        base.draw(STEEL, *(disc((x, s * 0.9, 0.16), Y, 0.08, 0.47) for x in spread(-0.7, 0.7, 5)))
        base.draw(IRON, box((-0.88, s * 0.66, 0.22), (0.88, s * 1.15, 0.48), 0.03))
        base.draw(IRON, *(disc((x, s * 0.9, 0.34), Y, 0.1, 0.52) for x in (-1.15, 1.15)))


def add_blade(base: Bone) -> None:
    """The blade follows a handle that is dragged up and down."""
    pivot, edge = (0.65, 0, 0.36), (1.8, 0, 0.36)
    handle = base.child("blade_handle", edge, Z)
    handle.handle("location", 1, -0.1, 0.3)
    blade = limb(base, "blade", pivot, edge)
    track = blade.pose.constraints.new("LOCKED_TRACK")
    track.target, track.subtarget, track.track_axis, track.lock_axis = (
        base.machine.rig,
        handle.name,
        "TRACK_Y",
        "LOCK_X",
    )
    plate = [(1.95, 0.08), (1.83, 0.22), (1.82, 0.42), (1.88, 0.58), (1.76, 0.56), (1.72, 0.15)]
    blade.draw(YELLOW, slab(plate, -1.14, 1.14))
    blade.draw(IRON, *(beam(beside(pivot, s * 0.4), beside(edge, s * 0.4), 0.1, 0.13) for _, s in SIDES))
    blade.draw(IRON, box((1.5, -0.4, 0.3), (1.75, 0.4, 0.4)))
    cylinder("blade_lift", (base, (0.7, 0, 0.62)), (blade, (1.58, 0, 0.44)), 0.05, YELLOW)


def draw_house(house: Bone) -> None:
    house.draw(IRON, box((-1.45, -1.08, 0.82), (0.95, 1.08, 0.98), 0.04))
    house.draw(
        YELLOW, slab([(-1.4, 0.98), (-0.4, 0.98), (-0.4, 1.8), (-1.25, 1.8), (-1.4, 1.68)], -1.08, 1.08, 0.06)
    )
    house.draw(
        YELLOW,
        slab([(-0.42, 0.98), (0.9, 0.98), (0.85, 1.35), (0.3, 1.62), (-0.42, 1.62)], -1.08, -0.42, 0.05),
    )
    house.draw(
        IRON,
        slab([(-1.38, 0.84), (-1.38, 1.55), (-1.62, 1.5), (-1.72, 1.2), (-1.65, 0.88)], -1.04, 1.04, 0.08),
    )
    house.draw(PLASTIC, *(box((-1.2, -1.09, z), (-0.6, 1.09, z + 0.04)) for z in spread(1.2, 1.56, 5)))
    house.draw(STEEL, pipe([(-0.95, -0.6, 1.78), (-0.95, -0.6, 2.1), (-1.08, -0.6, 2.2)], 0.045))
    for _, s in SIDES:
        house.draw(YELLOW, slab([(0.1, 0.98), (0.95, 0.98), (0.66, 1.46), (0.44, 1.46)], s * 0.16, s * 0.2))

    cab = [(-0.38, 1.4), (0.95, 1.4), (0.92, 1.9), (0.7, 2.5), (-0.38, 2.5)]
    house.draw(
        YELLOW,
        box((-0.4, 0.34, 0.98), (0.97, 1.08, 1.4), 0.03),
        box((-0.44, 0.32, 2.48), (0.78, 1.1, 2.58), 0.03),
    )
    house.draw(GLASS, slab(cab, 0.37, 1.05))
    for y in (0.37, 1.05):
        house.draw(PLASTIC, pipe([(x, y, z) for x, z in cab[1:4]], 0.035))
        house.draw(PLASTIC, *(tube((x, y, 1.4), (x, y, 2.5), 0.035) for x in (-0.36, 0.12)))
        lamp(house, LAMP, (0.78, y + (0.1 if y < 1 else -0.1), 2.53), 1, (0.16, 0.08))
    house.draw(AMBER, tube((-0.28, 0.9, 2.56), (-0.28, 0.9, 2.72), 0.055))
    seat(house, (-0.1, 0.71, 1.38), 0.48)
    house.socket("driver_seat", (0.12, 0.71, 1.51))


def add_boom(house: Bone) -> tuple[Bone, Control]:
    boom = limb(house, "boom", BOOM_FOOT, STICK_PIVOT)
    control = boom.handle("rotation_euler", 0, -28, 22)
    outline = [
        (0.42, 1.4),
        (1.55, 3.05),
        (1.95, 3.3),
        (3.8, 3.22),
        (3.8, 2.98),
        (2.1, 2.8),
        (1.85, 2.62),
        (0.64, 1.25),
    ]
    boom.draw(
        YELLOW,
        slab(outline, -0.15, 0.15, 0.025),
        disc(BOOM_FOOT, Y, 0.14, 0.31),
        disc(STICK_PIVOT, Y, 0.14, 0.33),
    )
    boom.draw(
        CHROME,
        disc(BOOM_FOOT, Y, 0.05, 0.46),
        disc(STICK_PIVOT, Y, 0.05, 0.38),
        disc((1.75, 0, 2.85), Y, 0.04, 0.62),
    )
    boom.draw(YELLOW, slab([(1.75, 3.15), (2.2, 3.25), (2.02, 3.52), (1.9, 3.52)], -0.08, 0.08))
    for side, s in SIDES:
        cylinder(
            f"boom_lift_{side}", (house, (0.95, s * 0.24, 1.0)), (boom, (1.75, s * 0.24, 2.85)), 0.065, YELLOW
        )
    return boom, control


def add_stick(boom: Bone) -> tuple[Bone, Control]:
    stick = limb(boom, "stick", STICK_PIVOT, BUCKET_PIVOT)
    control = stick.handle("rotation_euler", 0, -50, 28)
    heel = (3.78, 0, 3.64)
    outline = [(3.7, 3.66), (3.86, 3.68), (4.08, 3.05), (4.39, 1.15), (4.21, 1.12), (3.62, 2.95)]
    stick.draw(YELLOW, slab(outline, -0.11, 0.11, 0.02), disc(BUCKET_PIVOT, Y, 0.1, 0.23))
    stick.draw(YELLOW, slab([(4.0, 3.2), (4.3, 3.12), (4.3, 3.0), (4.1, 2.75)], -0.07, 0.07))
    stick.draw(CHROME, disc(heel, Y, 0.04, 0.28), disc(IDLER_PIVOT, Y, 0.035, 0.38))
    cylinder("stick_crowd", (boom, (1.96, 0, 3.47)), (stick, heel), 0.07, YELLOW)
    return stick, control


def add_bucket(stick: Bone) -> tuple[Bone, Control]:
    teeth = (3.72, 0, 0.3)
    bucket = limb(stick, "bucket", BUCKET_PIVOT, teeth)
    control = bucket.handle("rotation_euler", 0, -60, 40)
    back = [(4.2, 1.02), (4.58, 0.94), (4.74, 0.68), (4.68, 0.4), (4.42, 0.24), (3.85, 0.3)]
    inside = [(3.85, 0.32), (4.41, 0.28), (4.64, 0.42), (4.7, 0.67), (4.55, 0.9), (4.2, 0.98)]
    bucket.draw(IRON, slab([*back, *inside], -0.38, 0.38))
    for _, s in SIDES:
        bucket.draw(IRON, slab(back, s * 0.37, s * 0.4))
        bucket.draw(
            IRON, slab([(4.2, 1), (4.6, 0.92), (4.68, 1.12), (4.32, 1.25), (4.2, 1.2)], s * 0.12, s * 0.15)
        )
    bucket.draw(
        STEEL,
        *(slab([(3.9, 0.26), (3.9, 0.35), (3.68, 0.32)], y - 0.04, y + 0.04) for y in spread(-0.34, 0.34, 5)),
    )
    bucket.draw(CHROME, disc(BUCKET_PIVOT, Y, 0.04, 0.36), disc(BUCKET_EAR, Y, 0.035, 0.36))
    bucket.socket("bucket_teeth", teeth)
    return bucket, control


def add_four_bar(stick: Bone, bucket: Bone) -> None:
    """An IK chain of the idler and the link reaches for the bucket's ear, which closes the loop."""
    idler = limb(stick, "bucket_idler", IDLER_PIVOT, KNEE)
    link = limb(idler, "bucket_link", KNEE, BUCKET_EAR)
    for bone in (idler, link):
        bone.pose.lock_ik_y = bone.pose.lock_ik_z = True
    solver = link.pose.constraints.new("IK")
    solver.target, solver.chain_count = bucket.socket("bucket_ear_pin", BUCKET_EAR), 2
    for _, s in SIDES:
        a, b = beside(IDLER_PIVOT, s * 0.15), beside(KNEE, s * 0.15)
        idler.draw(YELLOW, beam(a, b, 0.035, 0.09), disc(a, Y, 0.065, 0.04), disc(b, Y, 0.065, 0.04))
        a, b = beside(KNEE, s * 0.095), beside(BUCKET_EAR, s * 0.095)
        link.draw(STEEL, beam(a, b, 0.035, 0.09), disc(a, Y, 0.06, 0.04), disc(b, Y, 0.06, 0.04))
    idler.draw(CHROME, disc(KNEE, Y, 0.035, 0.38))
    cylinder("bucket_curl", (stick, (4.25, 0, 3.05)), (idler, KNEE), 0.06, YELLOW)


def add_hose(boom: Bone, stick: Bone) -> None:
    start, end = Vector((3.2, 0.13, 3.26)), Vector((4.08, 0.13, 2.72))
    boom.draw(
        STEEL,
        pipe([(0.62, 0.11, 1.72), (1.55, 0.11, 3.07), (1.95, 0.11, 3.32), start], 0.016),
        disc(start, X, 0.035, 0.08),
    )
    stick.draw(STEEL, disc(end, Y, 0.035, 0.1))
    hose = limb(boom, "hose", start, end)
    stretch = hose.pose.constraints.new("STRETCH_TO")
    stretch.target, stretch.rest_length = stick.socket("hose_end_pin", end), (end - start).length
    sag = Vector((0.06, 0.14, 0.16))
    hose.draw(
        RUBBER,
        pipe([start.lerp(end, t) + sag * math.sin(math.pi * t) ** 0.7 for t in spread(0, 1, 13)], 0.02),
    )


def main() -> None:
    machine = Machine("excavator")
    base = machine.root("undercarriage")
    add_tracks(base)
    add_blade(base)
    house = base.child("house", (0, 0, 0.82), Z, 0.6)
    slew = house.handle("rotation_euler", 1, -150, 150)
    draw_house(house)
    boom, lower = add_boom(house)
    stick, crowd = add_stick(boom)
    bucket, curl = add_bucket(stick)
    add_four_bar(stick, bucket)
    add_hose(boom, stick)

    frames = (1, 25, 49, 73, 97, 121, 145, 169)
    dig_deg = {
        slew: (0, 0, 0, 0, 0, 80, 80, 0),
        lower: (0, -8, 14, 6, -22, -24, -24, 0),
        crowd: (0, -45, -35, 20, 15, -10, -30, 0),
        curl: (0, -50, -35, 35, 38, 38, -58, 0),
    }
    machine.sequence(
        "dig", {c: list(zip(frames, map(math.radians, keys), strict=True)) for c, keys in dig_deg.items()}
    )
    machine.save()


main()
