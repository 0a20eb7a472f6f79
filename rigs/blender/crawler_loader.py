"""A crawler loader, with the parts that no single bone carries: tracks, hoses, a bellows and a light.

The origin is on the ground, midway between the tracks' ends.
"""

import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

import bpy
from mathutils import Vector
from modelling.fittings import lamp, seat
from modelling.linkages import coil_spring, cylinder
from modelling.machine import Bone, Control, Machine
from modelling.materials import AMBER, CHROME, GLASS, IRON, LAMP, PLASTIC, RED_LENS, RUBBER, STEEL, Material
from modelling.paths import hook, hose, track
from modelling.shapes import SIDES, Point, X, Y, Z, around, box, disc, lathe, pipe, slab, spread, tube
from modelling.skin import solid

ORANGE = Material("Loader orange", 0xE8791A, 0.35)
SPRING = Material("Spring red", 0xD2381C)
BEAM = Material("Light beam", 0xFFF4C0, 1, alpha=0.12)

# A track's pins run round two half circles, each of 12 chords, about the sprocket and the idler.
TRACK_Y, END_X, AXLE_Z, PIN_RADIUS, CHORDS = 0.85, 1.1, 0.42, 0.36, 12
SHOES, TEETH = 32, 11
PITCH = (4 * END_X + 4 * CHORDS * PIN_RADIUS * math.sin(math.pi / (2 * CHORDS))) / SHOES
ROAD_WHEELS, ROAD_RADIUS = {"front": 0.5, "middle": 0, "rear": -0.5}, 0.15

ARM_PIVOT, BUCKET_PIVOT, BUCKET_EDGE = (0.45, 0, 1.75), (2.05, 0, 0.3), (3.0, 0, 0.02)
ARM_Y = 0.5


def beside(point: Point, y: float) -> Point:
    return (point[0], y, point[2])


def draw_hull(hull: Bone) -> None:
    hull.draw(
        IRON, slab([(-1.5, 0.55), (-1.2, 0.3), (1, 0.3), (1.25, 0.6), (1.1, 0.95), (-1.5, 0.95)], -0.4, 0.4)
    )
    hull.draw(ORANGE, box((-1.55, -1.05, 0.92), (0.55, 1.05, 0.99), 0.02))
    hood = [(-1.7, 0.97), (-0.7, 0.97), (-0.7, 1.85), (-1.5, 1.78), (-1.7, 1.6)]
    hull.draw(ORANGE, slab(hood, -0.62, 0.62, 0.05), box((-0.72, -0.6, 0.97), (0.32, 0.6, 1.5), 0.03))
    hull.draw(IRON, box((-1.85, -0.66, 0.6), (-1.48, 0.66, 0.99), 0.06))
    hull.draw(PLASTIC, *(box((-1.5, -0.63, z), (-0.85, 0.63, z + 0.04)) for z in spread(1.2, 1.56, 5)))
    hull.draw(PLASTIC, *(box((-1.715, -0.38, z), (-1.68, 0.38, z + 0.04)) for z in spread(1.1, 1.5, 6)))
    hull.draw(STEEL, pipe([(-1.1, -0.35, 1.78), (-1.1, -0.35, 2.3), (-1.22, -0.35, 2.42)], 0.045))
    hull.draw(PLASTIC, lathe((-1.15, 0.3, 1.78), Z, [(0, 0.04), (0.2, 0.04), (0.2, 0.1), (0.32, 0.1)]))
    hull.socket("drawbar", (-1.85, 0, 0.7))

    cab = [(-0.68, 1.5), (0.28, 1.5), (0.14, 2.5), (-0.62, 2.5)]
    hull.draw(GLASS, slab(cab, -0.55, 0.55))
    hull.draw(ORANGE, box((-0.72, -0.62, 2.48), (0.26, 0.62, 2.58), 0.03))
    hull.draw(AMBER, tube((-0.55, 0.42, 2.56), (-0.55, 0.42, 2.72), 0.055))
    seat(hull, (-0.45, 0, 1.48), 0.5)
    hull.socket("driver_seat", (-0.22, 0, 1.61))
    tower = [(0.25, 0.9), (1.0, 0.9), (0.58, 1.85), (0.32, 1.85)]
    for _, s in SIDES:
        hull.draw(
            PLASTIC,
            *(tube((a[0], s * 0.55, a[1]), (b[0], s * 0.55, b[1]), 0.04) for a, b in (cab[1:3], cab[::3])),
        )
        hull.draw(ORANGE, slab(tower, s * 0.32, s * 0.42, 0.015))
        lamp(hull, RED_LENS, (-1.7, s * 0.5, 1.45), -1, (0.1, 0.16))
    hull.draw(ORANGE, slab([(0.3, 0.9), (0.9, 0.9), (0.5, 1.5), (0.3, 1.5)], -0.33, 0.33))


def add_road_wheel(hull: Bone, name: str, hub: Point, travel: Control) -> Bone:
    """A wheel on a sprung slide. Gives the slide."""
    x, y, z = hub
    outer = y + math.copysign(0.15, y)
    slide = hull.child(f"slide_{name}", hub, Z).slid(
        hull.machine.control(f"suspension_{name}_m", -0.04, 0.08)
    )
    slide.draw(IRON, tube(hub, (x, outer, z), 0.035), tube((x, outer, z - 0.035), (x, outer, z + 0.3), 0.02))
    coil_spring((hull, (x, outer, 0.62)), (slide, (x, outer, z + 0.02)), 0.045, SPRING)
    wheel = slide.child(f"road_wheel_{name}", hub).turned(travel, f"v/{ROAD_RADIUS}")
    wheel.draw(STEEL, disc(hub, Y, ROAD_RADIUS, 0.16))
    wheel.draw(IRON, *around(disc((x + 0.09, y, z), Y, 0.022, 0.17), hub, Y, 5))
    return slide


def add_end_wheel(hull: Bone, name: str, hub: Point, travel: Control) -> Bone:
    """It turns by one tooth for each shoe."""
    wheel = hull.child(name, hub).turned(travel, f"v/{TEETH * PITCH / math.tau:.6f}")
    wheel.draw(
        STEEL,
        lathe(hub, Y, [(-0.05, 0.1), (-0.05, 0.26), (-0.08, 0.31), (0.08, 0.31), (0.05, 0.26), (0.05, 0.1)]),
    )
    wheel.draw(ORANGE, disc(hub, Y, 0.13, 0.26))
    wheel.draw(IRON, *around(disc((hub[0] + 0.195, hub[1], hub[2]), Y, 0.035, 0.11), hub, Y, 6))
    return wheel


def add_track(hull: Bone, side: str, s: int) -> None:
    y, low = s * TRACK_Y, AXLE_Z - PIN_RADIUS
    travel = hull.machine.control(f"travel_{side}_m", -5, 5)
    hull.draw(ORANGE, box((-0.72, y - 0.2, 0.58), (0.72, y + 0.2, 0.68), 0.02))
    hull.draw(IRON, *(tube((x, s * 0.4, AXLE_Z), (x, y, AXLE_Z), 0.09) for x in (-END_X, END_X)))
    hull.draw(IRON, box((-0.7, s * 0.4, 0.56), (0.7, y - s * 0.19, 0.66)))
    add_end_wheel(hull, f"idler_{side}", (END_X, y, AXLE_Z), travel)
    hub = (-END_X, y, AXLE_Z)
    tooth = slab([(-END_X - 0.05, 0.71), (-END_X + 0.05, 0.71), (-END_X, 0.8)], y - 0.03, y + 0.03)
    add_end_wheel(hull, f"sprocket_{side}", hub, travel).draw(IRON, *around(tooth, hub, Y, TEETH, 0.5))
    slides = [
        add_road_wheel(hull, f"{name}_{side}", (x, y, low + 0.04 + ROAD_RADIUS), travel)
        for name, x in ROAD_WHEELS.items()
    ]

    def half_circle(end: int) -> list[Point]:
        angles = spread(0, math.pi, CHORDS + 1)
        return [
            (end * (END_X + PIN_RADIUS * math.sin(a)), y, AXLE_Z + end * PIN_RADIUS * math.cos(a))
            for a in angles
        ]

    under_wheels = [(x + dx, y, low) for x in ROAD_WHEELS.values() for dx in (0.1, -0.1)]
    loop = [(0, y, AXLE_Z + PIN_RADIUS), *half_circle(1), *under_wheels, *half_circle(-1)]
    half = PITCH / 2
    shoe = [
        box((0.006 - half, -0.22, 0), (half - 0.006, 0.22, 0.025)),
        *(box((x - 0.014, -0.22, 0.025), (x + 0.014, 0.22, 0.06)) for x in (-0.05, 0.05)),
        *(box((-half, dy - 0.018, -0.04), (half, dy + 0.018, 0)) for dy in (-0.06, 0.06)),
    ]
    path = track(hull.machine, side, loop, travel, SHOES, shoe)
    for at, slide in enumerate(slides):
        first = loop.index(under_wheels[2 * at])
        hook(path, (first, first + 1), slide)


def add_arm(hull: Bone) -> Bone:
    arm = hull.child("arm", ARM_PIVOT).hinged(hull.machine.control("lift_deg", 0, 65), -1)
    outline = [(0.36, 1.68), (0.46, 1.88), (1.45, 1.5), (2.14, 0.34), (1.98, 0.24), (1.28, 1.2)]
    for side, s in SIDES:
        arm.draw(ORANGE, slab(outline, s * (ARM_Y - 0.06), s * (ARM_Y + 0.06), 0.015))
        arm.draw(CHROME, *(disc(beside(pin, s * ARM_Y), Y, 0.045, 0.22) for pin in (ARM_PIVOT, BUCKET_PIVOT)))
        y = s * ARM_Y
        hull.draw(IRON, tube((0.55, s * 0.38, 1.25), (0.55, y, 1.25), 0.04))
        cylinder(f"lift_{side}", (hull, (0.55, y, 1.25)), (arm, (1.5, y, 1.15)), 0.055, ORANGE)
        y = s * 0.22
        hose(
            f"hose_{side}", hull, arm, [(0.45, y, 1.5), (0.55, y, 2.05), (0.95, y, 1.85), (1.28, y, 1.48)], 5
        )
    arm.draw(ORANGE, tube((1.36, -ARM_Y, 1.38), (1.36, ARM_Y, 1.38), 0.1))
    arm.draw(
        ORANGE,
        *(slab([(1.28, 1.4), (1.42, 1.3), (1.66, 1.56), (1.54, 1.66)], s * 0.08, s * 0.11) for _, s in SIDES),
    )
    return arm


def add_bellows(barrel: Bone, rod: Bone) -> None:
    """A boot over a cylinder's rod. It rides on the barrel, and a shape key draws it out by up to a metre."""
    base, pin = barrel.pose.bone.head_local, rod.pose.bone.head_local
    along, folds = (pin - base).normalized(), 12
    mouth = base + along * barrel.pose.bone.length
    length = (pin - mouth).length - 0.08
    outline = [(length * i / (2 * folds), 0.075 if i % 2 else 0.05) for i in range(2 * folds + 1)]
    bellows = barrel.carry(solid("bellows", barrel.machine.rig, RUBBER, lathe(mouth, along, outline, 16)))
    bellows.shape_key_add(name="Basis")
    key = bellows.shape_key_add(name="extend")
    key.slider_min = -1
    for point in key.data:
        point.co += along * (point.co - mouth).dot(along) / length

    driver = key.driver_add("value").driver
    driver.expression = f"span-{(pin - base).length:.6f}"
    span = driver.variables.new()
    span.name, span.type = "span", "LOC_DIFF"
    for target, bone in zip(span.targets, (barrel, rod), strict=True):
        target.id, target.bone_target = bone.machine.rig, bone.name


def add_bucket(arm: Bone) -> None:
    bucket = arm.child("bucket", BUCKET_PIVOT).hinged(arm.machine.control("tilt_deg", -75, 25), -1)
    back = [(2.95, 0.0), (2.3, 0.0), (2.17, 0.15), (2.17, 0.6), (2.32, 0.88), (2.55, 0.95)]
    inside = [(2.55, 0.92), (2.34, 0.85), (2.2, 0.59), (2.2, 0.16), (2.31, 0.03), (2.95, 0.03)]
    bucket.draw(IRON, slab([*back, *inside], -1.1, 1.1))
    bucket.draw(
        STEEL,
        *(slab([(2.82, 0), (2.82, 0.07), (3.08, 0.01)], y - 0.04, y + 0.04) for y in spread(-1.02, 1.02, 8)),
    )
    ear = (2.03, 0, 0.66)
    for _, s in SIDES:
        bucket.draw(IRON, slab(back, s * 1.09, s * 1.12))
        bucket.draw(IRON, slab([(2.18, 0.14), (2.18, 0.5), (1.98, 0.36), (1.98, 0.24)], s * 0.57, s * 0.6))
        bucket.draw(IRON, slab([(2.18, 0.4), (2.26, 0.78), (1.97, 0.72), (1.97, 0.6)], s * 0.08, s * 0.11))
    bucket.socket("bucket_edge", BUCKET_EDGE)
    add_bellows(*cylinder("tilt", (arm, (1.58, 0, 1.59)), (bucket, ear), 0.06, ORANGE))


def add_work_light(hull: Bone) -> None:
    """One control dims a spot light, and shows its beam while it is on."""
    machine, lens, heading = hull.machine, Vector((0.31, 0, 2.53)), Vector((1, 0, -0.35))
    power = machine.control("work_light", 0, 1)
    lamp(hull, LAMP, lens - Vector(X) * 0.04, 1, (0.4, 0.09))
    light = hull.carry(machine.add("work_light", bpy.data.lights.new("work_light", "SPOT")))
    light.location, light.rotation_euler = lens + heading * 0.03, heading.to_track_quat("-Z", "Y").to_euler()
    machine.drive(light.data.driver_add("energy"), power, f"200*{power.clamped}")
    beam = hull.carry(solid("light_beam", machine.rig, BEAM, lathe(lens, heading, [(0, 0.05), (2, 0.6)])))
    machine.drive(beam.driver_add("hide_render"), power, "v<=0")


def main() -> None:
    machine = Machine("crawler_loader")
    hull = machine.root("hull")
    draw_hull(hull)
    add_bucket(add_arm(hull))
    for side, s in SIDES:
        add_track(hull, side, s)
    add_work_light(hull)
    machine.save()


main()
