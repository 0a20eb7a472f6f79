"""A side-by-side utility vehicle. The origin is on the ground under the rear axle."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from modelling.fittings import Wheel, lamp, seat, steering_wheel
from modelling.linkages import coil_spring, cylinder
from modelling.machine import Bone, Control, Machine
from modelling.materials import GLASS, IRON, LAMP, PLASTIC, RED_LENS, STEEL, Material
from modelling.shapes import SIDES, X, Z, beam, box, disc, loft, pipe, slab, spread, tube

PAINT = Material("Paint — graphite", 0x50555C, 0.3, 0.3)
FINISHES = {
    "graphite": PAINT,
    "forest_green": Material("Paint — forest green", 0x24582E, 0.35),
    "desert_tan": Material("Paint — desert tan", 0xC2A372, 0.6),
    "deep_blue": Material("Paint — deep blue", 0x153F94, 0.3, 0.3),
}
SPRING = Material("Spring red", 0xD2381C)

WHEELBASE = 2.06
WHEEL = Wheel(radius=0.36, width=0.25, rim_radius=0.19, lugs=18, paint=STEEL)
ARM_ROOT_Y, KINGPIN_Y, HUB_Y = 0.16, 0.56, 0.67
ARM_LENGTH = round(KINGPIN_Y - ARM_ROOT_Y, 6)


def add_body(chassis: Bone) -> None:
    def section(x: float, half: float, top: float) -> list[tuple[float, float, float]]:
        side = [(half, 0.87), (half - 0.03, top - 0.08), (half - 0.28, top)]
        return [*((x, y, z) for y, z in side), *((x, -y, z) for y, z in reversed(side))]

    chassis.draw(
        IRON,
        box((-0.4, -0.15, 0.26), (2.42, 0.15, 0.5), 0.02),
        box((-0.45, -0.2, 0.5), (0.5, 0.2, 0.84), 0.03),
    )
    chassis.draw(
        PLASTIC,
        box((0.45, -0.72, 0.3), (1.6, 0.72, 0.38), 0.02),
        box((0.47, -0.66, 0.36), (1.02, 0.66, 0.7), 0.03),
    )
    chassis.draw(
        PLASTIC,
        slab(
            [(1.55, 0.32), (1.62, 0.32), (1.72, 0.9), (1.72, 1.14), (1.46, 1.12), (1.5, 0.92)],
            -0.7,
            0.7,
            0.02,
        ),
    )
    chassis.draw(PLASTIC, box((1.6, -0.2, 0.48), (2.44, 0.2, 0.9), 0.02))
    chassis.draw(PAINT, loft([section(1.6, 0.76, 1.16), section(2.15, 0.76, 1.1), section(2.5, 0.6, 0.99)]))
    chassis.draw(PLASTIC, slab([(2.4, 0.55), (2.5, 0.6), (2.53, 0.9), (2.4, 0.9)], -0.36, 0.36, 0.02))
    chassis.draw(STEEL, *(box((2.5, -0.25, z), (2.54, 0.25, z + 0.015)) for z in spread(0.66, 0.82, 4)))
    chassis.draw(
        STEEL, pipe([(2.48, -0.55, 0.55), (2.62, -0.35, 0.55), (2.62, 0.35, 0.55), (2.48, 0.55, 0.55)], 0.028)
    )
    chassis.draw(PLASTIC, box((0.36, -0.7, 1.9), (1.46, 0.7, 1.96), 0.025))
    chassis.draw(GLASS, slab([(1.65, 1.14), (1.66, 1.14), (1.4, 1.88), (1.39, 1.88)], -0.65, 0.65))
    chassis.draw(STEEL, *(tube((0.46, -0.67, z), (0.46, 0.67, z), 0.022) for z in (1.0, 1.4)))
    for _, s in SIDES:
        y = s * 0.67
        hoop = [
            (1.67, y, 1.05),
            (1.41, y, 1.83),
            (1.33, y, 1.89),
            (0.54, y, 1.89),
            (0.46, y, 1.81),
            (0.46, y, 0.36),
        ]
        chassis.draw(STEEL, pipe(hoop, 0.028))
        chassis.draw(STEEL, pipe([(2.38, s * 0.12, 0.32), (2.62, s * 0.2, 0.5), (2.6, s * 0.2, 0.88)], 0.022))
        sill = [
            (0.44, 0.32),
            (1.62, 0.32),
            (1.7, 0.9),
            (1.55, 0.9),
            (1.42, 0.46),
            (1.08, 0.46),
            (0.92, 0.82),
            (0.44, 0.9),
        ]
        chassis.draw(PAINT, slab(sill, s * 0.69, s * 0.75, 0.012))
        lamp(chassis, LAMP, (2.48, s * 0.44, 0.9), 1, (0.24, 0.08))
        seat(chassis, (0.6, s * 0.33, 0.69), 0.56)
    chassis.draw(
        IRON, box((-0.62, -0.03, 0.34), (-0.38, 0.03, 0.4)), tube((-0.58, 0, 0.4), (-0.58, 0, 0.46), 0.025)
    )
    chassis.socket("driver_seat", (0.82, 0.33, 0.82))
    chassis.socket("tow_hitch", (-0.58, 0, 0.46))


def add_suspension(chassis: Bone, corner: str, x: float, s: int) -> Bone:
    """Equal, parallel wishbones, so that the upright rises by the control and stays upright."""
    travel = chassis.machine.control(f"suspension_{corner}_m", -0.1, 0.1)
    up, down = (f"{sign}asin({travel.clamped}/{ARM_LENGTH})" for sign in ("", "-")[::s])
    arms = []
    for name, z in (("lower", 0.28), ("upper", 0.46)):
        arm = chassis.child(f"{name}_arm_{corner}", (x, s * ARM_ROOT_Y, z), X).turned(travel, up)
        arm.draw(
            IRON, *(tube((x + dx, s * ARM_ROOT_Y, z), (x, s * KINGPIN_Y, z), 0.016) for dx in (-0.17, 0.17))
        )
        arm.draw(IRON, disc((x, s * ARM_ROOT_Y, z), X, 0.022, 0.4))
        arms.append(arm)
    upright = arms[0].child(f"upright_{corner}", (x, s * KINGPIN_Y, 0.28), X).turned(travel, down)
    upright.draw(STEEL, disc((x, s * KINGPIN_Y, 0.37), Z, 0.028, 0.23))
    foot, top = (x, s * 0.44, 0.47), (x, s * 0.26, 0.84)
    arms[1].draw(IRON, disc((x, s * 0.44, 0.46), X, 0.016, 0.13))
    chassis.draw(IRON, beam((x, 0, 0.84), top, 0.07, 0.04))
    barrel, rod = cylinder(f"shock_{corner}", (chassis, top), (arms[1], foot), 0.02, pin_axis=X)
    coil_spring((barrel, top), (rod, foot), 0.042, SPRING)
    return upright


def add_knuckle(chassis: Bone, upright: Bone, side: str, s: int, steering: Control) -> Bone:
    """Turns so that its axle meets the rear axle's line where a wheel on the centre line would."""
    tangent = f"tan({steering.clamped}*pi/180)"
    kingpin, arm = (WHEELBASE, s * KINGPIN_Y, WHEEL.radius), (WHEELBASE - 0.11, s * 0.52, WHEEL.radius)
    knuckle = upright.child(f"knuckle_{side}", kingpin, Z)
    knuckle.turned(steering, f"atan({WHEELBASE}*{tangent}/({WHEELBASE}+({-s * KINGPIN_Y})*{tangent}))")
    knuckle.draw(STEEL, beam(kingpin, arm, 0.025, 0.02))
    cylinder(f"tie_{side}", (chassis, (arm[0], s * 0.14, arm[2])), (knuckle, arm), 0.014, pin_axis=Z)
    return knuckle


def add_running_gear(chassis: Bone, steering: Control, roll: Control) -> None:
    for axle, x in (("F", WHEELBASE), ("R", 0)):
        for side, s in SIDES:
            carrier = add_suspension(chassis, axle + side, x, s)
            if axle == "F":
                carrier = add_knuckle(chassis, carrier, side, s, steering)
            hub = (x, s * HUB_Y, WHEEL.radius)
            carrier.draw(STEEL, tube((x, s * KINGPIN_Y, WHEEL.radius), hub, 0.045))
            WHEEL.draw(carrier.child(f"wheel_{axle}{side}", hub).turned(roll, f"v/{WHEEL.radius}"), hub)


def add_bed(chassis: Bone, tilt: Control, opening: Control) -> None:
    hinge = (-0.4, 0, 0.86)
    chassis.draw(IRON, tube((-0.4, -0.4, 0.85), (-0.4, 0.4, 0.85), 0.03))
    bed = chassis.child("bed", hinge).hinged(tilt, -1)
    bed.draw(
        PLASTIC, box((-0.62, -0.7, 0.87), (0.38, 0.7, 0.92)), box((0.34, -0.7, 0.9), (0.39, 0.7, 1.2), 0.01)
    )
    bed.draw(IRON, *(box((-0.58, y - 0.025, 0.92), (0.32, y + 0.025, 0.93)) for y in spread(-0.55, 0.55, 8)))
    for _, s in SIDES:
        bed.draw(
            PAINT, slab([(-0.62, 0.87), (0.39, 0.87), (0.39, 1.2), (-0.62, 1.2)], s * 0.69, s * 0.76, 0.02)
        )
        bed.draw(PLASTIC, box((-0.63, s * 0.67, 1.19), (0.4, s * 0.77, 1.22), 0.008))
        lamp(bed, RED_LENS, (-0.61, s * 0.725, 1.06), -1, (0.07, 0.18))
    bed.socket("cargo", (-0.12, 0, 0.93))
    tailgate = bed.child("tailgate", (-0.62, 0, 0.9)).hinged(opening, -1)
    tailgate.draw(PAINT, box((-0.65, -0.68, 0.89), (-0.61, 0.68, 1.2), 0.012))
    chassis.draw(IRON, tube((0.36, 0.1, 0.4), (0.36, 0.28, 0.4), 0.018))
    cylinder("bed_strut", (chassis, (0.36, 0.25, 0.4)), (bed, (-0.08, 0.25, 0.87)), 0.022)


def main() -> None:
    machine = Machine("polaris")
    chassis = machine.root("chassis")
    steering = machine.control("steering_deg", -32, 32)
    add_body(chassis)
    steering_wheel(chassis, (1.55, 0.33, 1.02), (1.3, 0.33, 1.2)).hinged(steering, 12)
    add_running_gear(chassis, steering, machine.control("wheel_roll_m", -5, 5))
    add_bed(chassis, machine.control("bed_tilt_deg", 0, 45), machine.control("tailgate_deg", 0, 90))
    for name, paint in FINISHES.items():
        machine.variant(name, PAINT, paint)
    machine.save()


main()
