"""A large square baler, with its side panels cut away to show the crank. The origin is under the axles."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from modelling.fittings import Wheel, lamp
from modelling.linkages import cylinder, link
from modelling.machine import Bone, Control, Machine
from modelling.materials import AMBER, CHROME, IRON, PLASTIC, RED_LENS, STEEL, YELLOW, Material
from modelling.shapes import SIDES, X, Y, around, band, beam, box, disc, lathe, pipe, slab, spread, tube

RED = Material("Baler red", 0xB8121A, 0.32)
CREAM = Material("Rim cream", 0xE6E1D0)
STRAW = Material("Straw", 0xD6B45A, 0.95)

WHEEL = Wheel(radius=0.52, width=0.46, rim_radius=0.27, lugs=20, paint=CREAM)
CRANK_X, CRANK_Z = 1.75, 1.6
CRANK, ROD, CRANK_RATIO = 0.355, 1.255, 0.048
PLUNGER = ".355*cos(v*.048*pi/180)-sqrt(1.255**2-(.355*sin(v*.048*pi/180))**2)+.9"


def add_body(chassis: Bone) -> None:
    chassis.draw(IRON, box((-2.6, -0.64, 1.1), (1.15, 0.64, 1.2)))
    chassis.draw(STRAW, *(box((x - 1.32, -0.57, 1.2), (x, 0.57, 2), 0.05) for x in (-0.32, -1.68)))
    chassis.draw(STEEL, *(disc((x, 0, 1.16), Y, 0.04, 1.3) for x in spread(-2.75, -3.35, 4)))
    hood = [(-1.7, 2.12), (1.2, 2.12), (1.05, 2.55), (0.6, 2.78), (-1.55, 2.78), (-1.7, 2.6)]
    chassis.draw(RED, slab(hood, -0.98, 0.98, 0.08))
    chassis.draw(PLASTIC, box((-1.3, -0.6, 2.76), (0.3, 0.6, 2.84), 0.03))
    chassis.draw(AMBER, tube((-1.45, 0.75, 2.76), (-1.45, 0.75, 2.95), 0.06))
    for _, s in SIDES:
        y = s * 0.64
        chassis.draw(
            IRON,
            beam((-2.6, y, 1.1), (2.3, y, 1.1), 0.1, 0.18),
            beam((-2.6, y, 2.08), (1.15, y, 2.08), 0.1, 0.1),
        )
        chassis.draw(IRON, *(beam((x, y, 1.1), (x, y, 2.12), 0.1, 0.1) for x in (-2.55, -1.65, -0.4, 1.1)))
        chassis.draw(STEEL, beam((-3.42, y, 1.15), (-2.6, y, 1.15), 0.04, 0.09))
        chassis.draw(STEEL, *(beam((-2.55, y, z), (1.1, y, z), 0.08, 0.04) for z in (1.38, 1.82)))
        panel = [(-1.7, 1.25), (-0.7, 1.25), (-0.25, 2.2), (-1.7, 2.2)]
        chassis.draw(RED, slab(panel, s * 0.68, s * 0.99, 0.04))
        chassis.draw(CREAM, slab([(-1.5, 2.38), (0.85, 2.38), (0.75, 2.5), (-1.5, 2.5)], s * 0.9, s * 0.985))
        bearing = [(CRANK_X - 0.35, 1.15), (CRANK_X + 0.35, 1.15), (CRANK_X + 0.1, 1.7), (CRANK_X - 0.1, 1.7)]
        chassis.draw(RED, slab(bearing, s * 0.6, s * 0.68, 0.015))
        chassis.draw(RED, beam((2.25, y, 1.1), (3.75, s * 0.05, 0.62), 0.12, 0.18))
        lamp(chassis, RED_LENS, (-1.72, s * 0.83, 1.5), -1, (0.2, 0.12))
    chassis.draw(
        IRON, beam((2.3, -0.69, 1.1), (2.3, 0.69, 1.1), 0.16, 0.18), box((3.65, -0.08, 0.5), (4.1, 0.08, 0.6))
    )
    chassis.draw(
        STEEL, tube((3.3, 0.28, 0.02), (3.3, 0.28, 0.95), 0.04), box((3.2, 0.18, 0), (3.4, 0.38, 0.02))
    )
    chassis.socket("drawbar_eye", (4.02, 0, 0.5))
    chassis.socket("bale_exit", (-3.4, 0, 1.2))


def add_wheels(chassis: Bone, spin: Control) -> None:
    for axle, x in (("F", 0.1), ("R", -1.05)):
        chassis.draw(IRON, disc((x, 0, WHEEL.radius), Y, 0.06, 2))
        for side, s in SIDES:
            hub = (x, s * 1.0, WHEEL.radius)
            chassis.draw(IRON, beam((x, s * 0.64, WHEEL.radius), (-0.475, s * 0.64, 1.1), 0.09, 0.12))
            WHEEL.draw(chassis.child(f"wheel_{axle}{side}", hub).spun(spin), hub)


def add_drive(chassis: Bone, pto: Control) -> None:
    centre = (2.62, 0, CRANK_Z)
    chassis.draw(IRON, box((2.2, -0.68, 1.15), (2.42, 0.2, 1.78), 0.04))
    chassis.draw(IRON, slab([(1.58, 1.45), (2.4, 1.3), (2.4, 1.78), (1.58, 1.78)], -0.82, -0.66, 0.04))
    flywheel = chassis.child("flywheel", centre, X).spun(pto)
    wheel = [(-0.02, 0.4), (-0.08, 0.42), (-0.08, 0.52), (0.08, 0.52), (0.08, 0.42), (0.02, 0.4)]
    flywheel.draw(IRON, lathe(centre, X, wheel, 32))
    flywheel.draw(YELLOW, *around(box((2.58, -0.035, CRANK_Z), (2.66, 0.035, CRANK_Z + 0.41)), centre, X, 3))
    flywheel.draw(STEEL, tube((2.4, 0, CRANK_Z), (2.85, 0, CRANK_Z), 0.07))
    chassis.draw(YELLOW, pipe([(2.8, 0, CRANK_Z), (2.95, 0, 1.56), (3.65, 0, 0.9), (4.1, 0, 0.8)], 0.075))
    chassis.draw(IRON, beam((3.68, 0, 0.6), (3.68, 0, 0.88), 0.1, 0.06))

    crank_pin, wrist_pin = (CRANK_X + CRANK, 0, CRANK_Z), (CRANK_X + CRANK - ROD, 0, CRANK_Z)
    crank = chassis.child("crank", (CRANK_X, 0, CRANK_Z)).spun(pto, CRANK_RATIO)
    crank.draw(CHROME, disc(crank_pin, Y, 0.045, 0.4))
    for _, s in SIDES:
        web, throw = (CRANK_X, s * 0.14, CRANK_Z), (CRANK_X + CRANK, s * 0.14, CRANK_Z)
        crank.draw(STEEL, tube(web, (CRANK_X, s * 0.72, CRANK_Z), 0.06))
        crank.draw(
            YELLOW, disc(web, Y, 0.15, 0.08), disc(throw, Y, 0.085, 0.08), beam(web, throw, 0.07, 0.16)
        )
    plunger = chassis.child("plunger", wrist_pin, X).slid(pto, PLUNGER)
    plunger.draw(CREAM, box((0.42, -0.57, 1.2), (0.76, 0.57, 2), 0.03))
    plunger.draw(CHROME, disc(wrist_pin, Y, 0.04, 0.3))
    plunger.draw(IRON, *(box((0.74, s * 0.08, 1.5), (0.93, s * 0.13, 1.7)) for _, s in SIDES))
    rod = link("connecting_rod", chassis, (crank, crank_pin), (plunger, wrist_pin))
    rod.draw(STEEL, beam(crank_pin, wrist_pin, 0.1, 0.1), disc(crank_pin, Y, 0.085, 0.15))
    rod.draw(STEEL, disc(wrist_pin, Y, 0.08, 0.15))


def add_pickup(chassis: Bone, pto: Control, lift: Control) -> None:
    pivot, axle = (0.95, 0, 0.72), (1.75, 0, 0.32)
    chassis.draw(IRON, slab([(0.7, 1.12), (0.78, 0.6), (1.05, 0.6), (1.15, 1.12)], -0.6, 0.6, 0.03))
    pickup = chassis.child("pickup", pivot).hinged(lift, -1)
    pickup.draw(
        IRON,
        disc(pivot, Y, 0.06, 2.2),
        slab([(0.95, 0.66), (1.6, 0.4), (1.6, 0.43), (0.95, 0.69)], -1.08, 1.08),
    )
    pickup.draw(PLASTIC, disc((1.88, 0, 0.68), Y, 0.05, 2.2))
    for y in spread(-0.98, 0.98, 15):
        pickup.draw(STEEL, slab(band((1.75, 0.32), 0.17, (-110, 150), 0.01), y - 0.05, y + 0.05))
    reel = pickup.child("pickup_reel", axle).spun(pto, -0.24)
    reel.draw(IRON, disc(axle, Y, 0.165, 2.16))
    for y in spread(-0.91, 0.91, 14):
        reel.draw(YELLOW, *around(beam((1.75, y, 0.45), (1.79, y, 0.6), 0.012, 0.012), axle, Y, 5))
    for _, s in SIDES:
        cheek = [(0.85, 0.66), (1.6, 0.12), (1.95, 0.14), (2.05, 0.4), (1.95, 0.76), (0.95, 0.84)]
        pickup.draw(RED, slab(cheek, s * 1.08, s * 1.12, 0.01))
    chassis.draw(
        IRON,
        tube((1.35, 0.6, 1.45), (1.35, 1.22, 1.45), 0.03),
        beam((1.35, 0.64, 1.1), (1.35, 0.64, 1.5), 0.1, 0.1),
    )
    pickup.draw(IRON, tube((1.5, 1.1, 0.6), (1.5, 1.22, 0.6), 0.025))
    cylinder("pickup_lift", (chassis, (1.35, 1.18, 1.45)), (pickup, (1.5, 1.18, 0.6)), 0.04)


def main() -> None:
    machine = Machine("square_baler")
    chassis = machine.root("chassis")
    pto = machine.control("pto_spin_deg", 0, 7500)
    add_body(chassis)
    add_drive(chassis, pto)
    add_pickup(chassis, pto, machine.control("pickup_lift_deg", 0, 18))
    add_wheels(chassis, machine.control("wheel_spin_deg", -360, 360))
    machine.save()


main()
