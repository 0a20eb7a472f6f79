"""A four-wheel-drive tractor. The origin is on the ground under the rear axle."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from modelling.fittings import Wheel, lamp, seat, steering_wheel
from modelling.linkages import cylinder, link
from modelling.machine import Bone, Control, Machine
from modelling.materials import AMBER, CHROME, GLASS, IRON, LAMP, PLASTIC, RED_LENS, STEEL, YELLOW, Material
from modelling.shapes import SIDES, X, Y, Z, around, band, beam, box, disc, loft, pipe, slab, spread, tube

RED = Material("Tractor red", 0xB8121A, 0.32)
SILVER = Material("Rim silver", 0xC5C8CC, 0.4, 0.2)
ROOF = Material("Roof white", 0xE9E9E4)

WHEELBASE, KINGPIN_SPAN = 2.6416, 1.95
FRONT = Wheel(radius=0.68, width=0.44, rim_radius=0.37, lugs=18, paint=SILVER)
REAR = Wheel(radius=0.92, width=0.62, rim_radius=0.52, lugs=22, paint=SILVER)
REAR_AXLE = (0, REAR.radius)
SPIN_TIP = "Forward roll, in degrees"
MUDGUARD_DEG = (22, 158)


def add_frame(chassis: Bone) -> None:
    chassis.draw(IRON, box((-0.45, -0.27, 0.55), (1.5, 0.27, 1.27), 0.05))
    chassis.draw(IRON, box((1.4, -0.2, 0.86), (3.5, 0.2, 1.3), 0.03), disc((0, 0, REAR.radius), Y, 0.15, 1.8))
    chassis.draw(IRON, box((WHEELBASE - 0.24, -0.1, 0.6), (WHEELBASE + 0.24, 0.1, 0.9), 0.02))
    chassis.draw(STEEL, tube((1.5, 0, FRONT.radius), (WHEELBASE, 0, FRONT.radius), 0.045))
    chassis.draw(STEEL, box((1.7, -0.22, 1.28), (2.8, 0.22, 1.62), 0.04))
    chassis.draw(IRON, box((1.75, -0.13, 1.6), (2.75, 0.13, 1.7), 0.02))
    chassis.draw(PLASTIC, box((2.95, -0.3, 1.28), (3.1, 0.3, 1.68), 0.02))
    for _, s in SIDES:
        chassis.draw(PLASTIC, box((0.98, s * 0.25, 0.55), (1.62, s * 0.68, 1.15), 0.06))
        chassis.draw(
            IRON, *(beam((x, s * 0.69, 0.52), (x, s * 0.69, 1.15), 0.03, 0.03) for x in (1.06, 1.41))
        )
        for z, y in ((0.52, 0.98), (0.8, 0.92), (1.08, 0.86)):
            chassis.draw(STEEL, box((1.05, s * 0.66, z), (1.42, s * y, z + 0.03)))
    chassis.draw(PLASTIC, tube((1.52, -0.58, 1.1), (1.52, -0.58, 2.05), 0.1))
    chassis.draw(CHROME, pipe([(1.52, -0.58, 2), (1.52, -0.58, 2.85), (1.42, -0.66, 3.02)], 0.05))
    chassis.draw(IRON, box((-0.95, -0.05, 0.4), (0.1, 0.05, 0.45)), box((-0.4, -0.1, 0.4), (0.1, 0.1, 0.6)))
    chassis.socket("drawbar", (-0.88, 0, 0.45))
    chassis.socket("exhaust", (1.42, -0.66, 3.02))


def add_hood(chassis: Bone, opening: Control) -> None:
    def section(x: float, half: float, top: float) -> list[tuple[float, float, float]]:
        side = [(half - 0.04, 1.3), (half, top - 0.24), (half - 0.05, top - 0.08), (half - 0.17, top)]
        return [*((x, y, z) for y, z in side), *((x, -y, z) for y, z in reversed(side))]

    chassis.draw(PLASTIC, loft([section(1.3, 0.45, 2), section(1.5, 0.45, 2)]))
    hood = chassis.child("hood", (1.5, 0, 1.98)).hinged(opening, -1)
    nose = section(3.48, 0.38, 1.74)
    hood.draw(RED, loft([section(1.5, 0.46, 2.01), section(2.5, 0.44, 1.96), section(3.2, 0.41, 1.87), nose]))
    hood.draw(PLASTIC, loft([section(3.48, 0.36, 1.71), section(3.56, 0.3, 1.64)]))
    for z in spread(1.35, 1.49, 4):
        hood.draw(STEEL, box((3.55, -0.22, z), (3.57, 0.22, z + 0.012)))
    for _, s in SIDES:
        lamp(hood, LAMP, (3.54, s * 0.16, 1.57), 1, (0.2, 0.08))
        vent = [(2.35, 1.36), (3.3, 1.36), (3.3, 1.56), (2.62, 1.62)]
        hood.draw(PLASTIC, slab(vent, s * 0.3, s * 0.437))
        hood.draw(SILVER, slab([(1.6, 1.68), (2.3, 1.66), (2.38, 1.71), (1.6, 1.75)], s * 0.3, s * 0.463))
    chassis.draw(IRON, tube((1.62, 0.15, 1.26), (1.62, 0.32, 1.26), 0.02))
    cylinder("hood_strut", (chassis, (1.62, 0.3, 1.26)), (hood, (2.1, 0.3, 1.8)), 0.018)


def add_cab(chassis: Bone, steering: Control) -> None:
    machine = chassis.machine
    cab = chassis.child("cab", (0.4, 0, 1.3), Z)
    cab.draw(PLASTIC, box((-0.45, -0.64, 1.25), (1.34, 0.64, 1.33), 0.02))
    cab.draw(
        PLASTIC, box((-0.47, -0.62, 1.3), (-0.4, 0.62, 1.9)), box((1.1, -0.2, 1.3), (1.32, 0.2, 1.98), 0.04)
    )
    cab.draw(PLASTIC, box((-0.55, -0.72, 2.72), (1.38, 0.72, 2.82), 0.03))
    cab.draw(ROOF, slab([(-0.58, 2.8), (1.44, 2.8), (1.25, 2.95), (-0.45, 2.98)], -0.74, 0.74, 0.05))
    cab.draw(GLASS, box((1.29, -0.62, 1.33), (1.3, 0.62, 2.72)))
    cab.draw(AMBER, tube((-0.3, 0.55, 2.95), (-0.3, 0.55, 3.12), 0.06))
    cab.draw(PLASTIC, box((0, -0.18, 1.3), (0.4, 0.18, 1.62), 0.03))
    seat(cab, (-0.02, 0, 1.6), 0.52)
    steering_wheel(cab, (1.15, 0, 1.75), (0.88, 0, 2.1)).hinged(steering, 14)
    add_rear_window(cab, machine.control("rear_window_deg", 0, 60))
    cab.socket("driver_seat", (0.2, 0, 1.73))
    cab.socket("driver_eye", (0.15, 0, 2.45))
    for side, s in SIDES:
        y = s * 0.64
        for x, foot in ((-0.43, 1.3), (0.26, 1.88), (1.32, 1.3)):
            cab.draw(PLASTIC, beam((x, y, foot), (x, y, 2.74), 0.06, 0.07))
        cab.draw(GLASS, box((-0.43, y, 1.9), (0.26, y + s * 0.01, 2.72)))
        cab.draw(
            PLASTIC,
            slab([(-0.45, 1.3), (0.92, 1.3), (0.66, 1.68), (0.26, 1.9), (-0.45, 1.9)], y - s * 0.03, y),
        )
        cab.draw(RED, slab(band(REAR_AXLE, 0.98, MUDGUARD_DEG, 0.04), s * 0.62, s * 1.28))
        cab.draw(PLASTIC, pipe([(1.32, y, 2.62), (1.42, s * 1.05, 2.62), (1.42, s * 1.05, 2.4)], 0.014))
        cab.draw(PLASTIC, box((1.39, s * 0.96, 2.18), (1.45, s * 1.14, 2.52), 0.015))
        lamp(cab, LAMP, (1.39, s * 0.5, 2.77), 1, (0.2, 0.09))
        lamp(cab, RED_LENS, (-0.88, s * 1.0, 1.48), -1, (0.26, 0.1))
        add_door(cab, side, s, machine.control(f"door_{side}_deg", 0, 65))


def add_rear_window(cab: Bone, opening: Control) -> None:
    window = cab.child("rear_window", (-0.47, 0, 2.7)).hinged(opening)
    corners = [(-0.47, y, z) for y, z in ((-0.59, 1.92), (0.59, 1.92), (0.59, 2.7), (-0.59, 2.7))]
    window.draw(GLASS, box((-0.475, -0.59, 1.92), (-0.465, 0.59, 2.7)))
    window.draw(PLASTIC, *(tube(corners[i - 1], corners[i], 0.018) for i in range(4)))
    for side, s in SIDES:
        cylinder(
            f"window_strut_{side}", (cab, (-0.41, s * 0.6, 2.02)), (window, (-0.46, s * 0.6, 2.44)), 0.012
        )


def add_door(cab: Bone, side: str, s: int, opening: Control) -> None:
    y = s * 0.67
    outline = [(1.28, 1.36), (1.28, 2.7), (0.31, 2.7), (0.31, 1.99), (0.74, 1.72), (0.99, 1.36)]
    door = cab.child(f"door_{side}", (1.3, y, 2), Z).hinged(opening, -s)
    door.draw(GLASS, slab(outline, y - 0.004, y + 0.004))
    edges = zip(outline, [*outline[1:], outline[0]], strict=True)
    door.draw(PLASTIC, *(tube((a[0], y, a[1]), (b[0], y, b[1]), 0.018) for a, b in edges))
    door.draw(PLASTIC, box((0.33, y - 0.03, 2.02), (0.5, y + 0.03, 2.06)))


def add_front_axle(chassis: Bone, steering: Control) -> None:
    machine, z = chassis.machine, FRONT.radius
    axle = chassis.child("front_axle", (WHEELBASE, 0, z), X)
    axle.hinged(machine.control("axle_oscillation_deg", -8, 8))
    axle.draw(IRON, beam((WHEELBASE, -0.93, z), (WHEELBASE, 0.93, z), 0.15, 0.15))
    axle.draw(
        IRON, disc((WHEELBASE, 0, z), X, 0.16, 0.3), box((WHEELBASE, -0.14, z - 0.07), (2.94, 0.14, z - 0.03))
    )
    tangent = f"tan({steering.clamped}*pi/180)"
    # The right knuckle takes the control's angle. The left one aims its axle at the same turning centre.
    angles = {
        "L": f"atan({WHEELBASE}*{tangent}/({WHEELBASE}+({-KINGPIN_SPAN})*{tangent}))",
        "R": f"{steering.clamped}*pi/180",
    }
    for side, s in SIDES:
        kingpin, hub = (WHEELBASE, s * KINGPIN_SPAN / 2, z), (WHEELBASE, s * 1.06, z)
        arm = (WHEELBASE + 0.2, s * 0.875, z)
        knuckle = axle.child(f"knuckle_{side}", kingpin, Z)
        knuckle.turned(steering, angles[side])
        knuckle.draw(
            IRON, disc(kingpin, Z, 0.08, 0.34), tube(kingpin, hub, 0.1), beam(kingpin, arm, 0.06, 0.04)
        )
        knuckle.draw(PLASTIC, slab(band((WHEELBASE, z), 0.74, (62, 160), 0.02), s * 0.84, s * 1.28))
        stay = [
            (*kingpin[:2], z + 0.15),
            (WHEELBASE, s * 0.79, z + 0.28),
            (WHEELBASE, s * 0.79, z + 0.68),
        ]
        knuckle.draw(IRON, pipe([*stay, (WHEELBASE, s * 0.9, z + 0.75)], 0.018))
        wheel = knuckle.child(f"wheel_F{side}", hub).spun(
            machine.control(f"wheel_spin_F{side}", -360, 360, SPIN_TIP)
        )
        FRONT.draw(wheel, hub)
        cylinder(f"steering_{side}", (axle, (2.88, s * 0.08, z)), (knuckle, arm), 0.035, pin_axis=Z)


def add_rear_wheels(chassis: Bone) -> None:
    for side, s in SIDES:
        hub, outer = (0, s * 0.98, REAR.radius), (0, s * 1.68, REAR.radius)
        spin = chassis.machine.control(f"wheel_spin_R{side}", -360, 360, SPIN_TIP)
        wheel = chassis.child(f"wheel_R{side}", hub).spun(spin)
        REAR.draw(wheel, hub)
        wheel.draw(RED, disc((0, s * 1.13, REAR.radius), Y, 0.26, 0.16), part="single_wheels")
        wheel.draw(SILVER, tube(hub, outer, 0.28), part="dual_wheels")
        REAR.draw(wheel, outer, part="dual_wheels")
        extension = slab(band(REAR_AXLE, 0.98, MUDGUARD_DEG, 0.03), s * 1.28, s * 1.98)
        chassis.draw(PLASTIC, extension, part="wide_mudguards")


def add_hitch(chassis: Bone, lift: Control) -> None:
    """Two parallelograms: lower links with the top link, and lower links with the lift arms."""
    rockshaft = chassis.child("rockshaft", (-0.45, 0, 1.2)).hinged(lift)
    rockshaft.draw(IRON, disc((-0.45, 0, 1.2), Y, 0.055, 0.86))
    chassis.draw(IRON, disc((-0.45, 0, 0.6), Y, 0.04, 0.9), box((-0.5, -0.06, 1.04), (-0.4, 0.06, 1.16)))
    lower = {}
    for side, s in SIDES:
        y = s * 0.4
        lower[side] = chassis.child(f"lower_link_{side}", (-0.45, y, 0.6)).hinged(lift)
        lower[side].draw(IRON, beam((-0.45, y, 0.6), (-1.4, y, 0.6), 0.04, 0.09))
        lower[side].draw(IRON, disc((-0.45, y, 0.6), Y, 0.07, 0.06), disc((-1.4, y, 0.6), Y, 0.07, 0.06))
        rockshaft.draw(RED, beam((-0.45, y, 1.2), (-0.92, y, 1.2), 0.05, 0.09))
        rockshaft.draw(STEEL, tube((-0.7, s * 0.28, 1.2), (-0.7, y, 1.2), 0.02))
        top, foot = (-0.9, y, 1.2), (-0.9, y, 0.6)
        rod = link(f"lift_link_{side}", chassis, (rockshaft, top), (lower[side], foot))
        rod.draw(STEEL, tube(top, foot, 0.022), disc(top, Y, 0.04, 0.09), disc(foot, Y, 0.04, 0.09))
        cylinder(f"lift_{side}", (chassis, (-0.45, s * 0.31, 0.6)), (rockshaft, (-0.7, s * 0.31, 1.2)), 0.04)

    frame = lower["L"].child("rear_attachment", (-1.4, 0, 0.6)).hinged(lift, -1)
    frame.draw(RED, disc((-1.4, 0, 0.6), Y, 0.03, 0.92), disc((-1.4, 0, 1.1), Y, 0.045, 0.14))
    frame.draw(RED, *(beam((-1.4, s * 0.35, 0.6), (-1.4, s * 0.05, 1.1), 0.06, 0.05) for _, s in SIDES))
    top_link = link("top_link", chassis, (chassis, (-0.45, 0, 1.1)), (frame, (-1.4, 0, 1.1)))
    top_link.draw(STEEL, tube((-0.45, 0, 1.1), (-1.4, 0, 1.1), 0.02))
    top_link.draw(IRON, tube((-0.7, 0, 1.1), (-1.15, 0, 1.1), 0.036))


def add_pto(chassis: Bone, spin: Control) -> None:
    chassis.draw(YELLOW, box((-0.62, -0.11, 0.88), (-0.44, 0.11, 0.895)))
    pto = chassis.child("pto", (-0.45, 0, 0.76), X).spun(spin)
    pto.draw(
        STEEL, tube((-0.44, 0, 0.76), (-0.49, 0, 0.76), 0.07), tube((-0.45, 0, 0.76), (-0.62, 0, 0.76), 0.02)
    )
    pto.draw(CHROME, *around(box((-0.62, -0.005, 0.77), (-0.52, 0.005, 0.788)), (0, 0, 0.76), X, 6))
    pto.socket("pto_stub", (-0.62, 0, 0.76))


def add_front_parts(chassis: Bone) -> None:
    weight = [(3.5, 0.85), (3.92, 0.78), (4.02, 0.9), (4.02, 1.16), (3.92, 1.24), (3.5, 1.24)]
    plates = [slab(weight, y - 0.04, y + 0.04, 0.012) for y in spread(-0.34, 0.34, 9)]
    chassis.draw(IRON, *plates, disc((3.6, 0, 1.05), Y, 0.04, 0.82), part="front_weights")
    chassis.draw(IRON, box((3.45, -0.36, 0.8), (3.62, 0.36, 1.26), 0.03), part="front_linkage")
    chassis.draw(STEEL, tube((3.6, 0, 1.2), (4.15, 0, 1.24), 0.028), part="front_linkage")
    for _, s in SIDES:
        arm = beam((3.55, s * 0.33, 0.88), (4.3, s * 0.4, 0.72), 0.05, 0.11)
        chassis.draw(RED, arm, disc((4.3, s * 0.4, 0.72), Y, 0.075, 0.07), part="front_linkage")
        chassis.draw(STEEL, tube((3.58, s * 0.32, 1.2), (3.95, s * 0.367, 0.8), 0.03), part="front_linkage")
    chassis.socket("front_attachment", (4.3, 0, 0.72))


def main() -> None:
    machine = Machine("maxxum_150")
    chassis = machine.root("chassis")
    steering = machine.control("steering_deg", -38, 38)
    add_frame(chassis)
    add_front_axle(chassis, steering)
    add_rear_wheels(chassis)
    add_hitch(chassis, machine.control("rear_hitch_lift_deg", -15, 35))
    add_pto(chassis, machine.control("pto_spin_deg", -360, 360))
    add_cab(chassis, steering)
    add_hood(chassis, machine.control("hood_deg", 0, 35))
    add_front_parts(chassis)
    machine.part_group("front", "front_weights; front_linkage")
    machine.part_group("rear wheels", "single_wheels; dual_wheels + wide_mudguards")
    machine.save()


main()
