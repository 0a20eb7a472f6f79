"""A mounted sprayer. The origin is midway between the lower hitch pins, like a tractor's rear_attachment."""

import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

import itertools

from modelling.fittings import lamp
from modelling.linkages import cylinder
from modelling.machine import Bone, Control, Machine
from modelling.materials import CHROME, IRON, PLASTIC, RED_LENS, STEEL, YELLOW, Material
from modelling.shapes import SIDES, Y, Z, beam, box, disc, lathe, loft, pipe, spread, tube

GREEN = Material("Frame green", 0x1F7A3C, 0.35)
TANK = Material("Tank", 0xF0E6BE, 0.5)
ORANGE = Material("Boom orange", 0xE8641B, 0.35)

MAST_X, BOOM_X, BOOM_Z = -1.4, -1.56, 0.05
CENTRE_HALF, SECTION = 0.85, 1.7

# name, degrees of fold for each of boom_deg, truss depth at the root and at the tip. They fold in a zigzag.
SECTIONS = (("inner", -1, 0.42, 0.34), ("middle", 1.8, 0.34, 0.26), ("outer", -1.8, 0.26, 0.08))


def add_frame(frame: Bone) -> None:
    def section(z: float, half: float, front: float, back: float) -> list[tuple[float, float, float]]:
        side = [(front, half - 0.14), (front - 0.14, half), (back + 0.14, half), (back, half - 0.14)]
        return [*((x, y, z) for x, y in side), *((x, -y, z) for x, y in reversed(side))]

    levels = [
        (-0.08, 0.4, -0.4, -1),
        (0.3, 0.66, -0.2, -1.26),
        (0.95, 0.66, -0.2, -1.26),
        (1.15, 0.5, -0.34, -1.12),
    ]
    frame.draw(TANK, loft([section(*level) for level in levels], 0.03))
    frame.draw(PLASTIC, lathe((-0.72, 0.12, 1.14), Z, [(0, 0.2), (0.06, 0.2), (0.09, 0.16)]))
    frame.draw(IRON, box((-0.3, -0.14, -0.22), (-0.08, 0.14, 0.02), 0.03))
    frame.draw(CHROME, disc((0, 0, 0.5), Y, 0.015, 0.24))
    frame.draw(
        GREEN,
        *(
            beam((x, -0.5, z), (x, 0.5, z), 0.07, 0.07)
            for x, z in ((-0.12, -0.12), (-0.12, 0.5), (-0.7, -0.12), (MAST_X, -0.12), (MAST_X, 1.75))
        ),
    )
    for _, s in SIDES:
        y = s * 0.47
        frame.draw(
            GREEN,
            beam((-0.08, y, -0.12), (MAST_X, y, -0.12), 0.07, 0.09),
            beam((-0.12, y, -0.12), (-0.12, y, 0.53), 0.07, 0.07),
        )
        frame.draw(
            GREEN,
            box((-0.14, s * 0.45, -0.06), (0.05, s * 0.48, 0.06)),
            box((-0.14, s * 0.08, 0.45), (0.04, s * 0.1, 0.55)),
        )
        frame.draw(CHROME, tube((0, s * 0.33, 0), (0, s * 0.5, 0), 0.018))
        frame.draw(GREEN, beam((MAST_X, y, -0.16), (MAST_X, y, 1.78), 0.08, 0.1))
        frame.draw(
            PLASTIC,
            pipe(
                [
                    (-0.7, s * 0.44, -0.1),
                    (-0.7, s * 0.665, 0.3),
                    (-0.7, s * 0.665, 0.95),
                    (-0.7, s * 0.5, 1.15),
                ],
                0.014,
            ),
        )
        frame.draw(STEEL, *(tube((x, y, -0.45), (x, y, -0.12), 0.025) for x in (-0.25, -1.25)))
        frame.draw(STEEL, beam((-0.15, y, -0.45), (-1.35, y, -0.45), 0.07, 0.03))
        lamp(frame, RED_LENS, (MAST_X - 0.07, s * 0.36, 1.75), -1, (0.2, 0.09))
    frame.socket("top_link_pin", (0, 0, 0.5))
    frame.socket("filler", (-0.72, 0.12, 1.23))


def draw_truss(bone: Bone, y0: float, y1: float, depths: tuple[float, float]) -> None:
    """A length of boom, with its spray line and nozzles."""
    ys = spread(y0, y1, 7)
    low = [(BOOM_X, y, BOOM_Z) for y in ys]
    high = [(BOOM_X, y, BOOM_Z + depth) for y, depth in zip(ys, spread(*depths, 7), strict=True)]
    zigzag = [(low, high)[i % 2][i] for i in range(7)]
    bone.draw(ORANGE, beam(low[0], low[-1], 0.05, 0.05), beam(high[0], high[-1], 0.04, 0.04))
    bone.draw(ORANGE, *(tube(a, b, 0.012) for a, b in itertools.pairwise(zigzag)))
    bone.draw(
        IRON,
        *(tube((BOOM_X, ys[i], BOOM_Z - 0.03), (*high[i][:2], high[i][2] + 0.03), 0.032) for i in (0, -1)),
    )
    bone.draw(PLASTIC, tube((BOOM_X, ys[0], BOOM_Z - 0.035), (BOOM_X, ys[-1], BOOM_Z - 0.035), 0.014))
    for y in ys[1::2]:
        bone.draw(
            YELLOW, lathe((BOOM_X, y, BOOM_Z - 0.04), Z, [(0, 0.022), (-0.06, 0.022), (-0.09, 0.008)], 12)
        )


def add_boom(carriage: Bone, side: str, s: int, fold: Control) -> None:
    parent, y = carriage, s * CENTRE_HALF
    for name, gain, *depths in SECTIONS:
        section = parent.child(f"boom_{name}_{side}", (BOOM_X, y, BOOM_Z), Z).hinged(fold, s * gain)
        draw_truss(section, y, y + s * SECTION, (depths[0], depths[1]))

        # The lever stands square to the cylinder at half fold, and so never reaches a dead centre.
        half_fold = math.radians(gain * fold.high / 2)
        reach = math.copysign(0.14, -gain)
        z = BOOM_Z + depths[0] + 0.09
        lever = (BOOM_X + reach * math.cos(half_fold), y + s * abs(reach * math.sin(half_fold)), z)
        anchor = (BOOM_X, y - s * 0.7, z)
        section.draw(IRON, beam((BOOM_X, y, z - 0.05), (*lever[:2], z - 0.05), 0.05, 0.03))
        section.draw(CHROME, disc((*lever[:2], z - 0.02), Z, 0.012, 0.1))
        parent.draw(IRON, tube((*anchor[:2], z - 0.1), anchor, 0.016))
        cylinder(f"fold_{name}_{side}", (parent, anchor), (section, lever), 0.026, pin_axis=Z)
        parent, y = section, y + s * SECTION
    parent.socket(f"boom_tip_{side}", (BOOM_X, y, BOOM_Z))


def add_carriage(frame: Bone, height: Control) -> Bone:
    carriage = frame.child("boom_carriage", (BOOM_X, 0, BOOM_Z), Z).slid(height)
    draw_truss(carriage, -CENTRE_HALF, CENTRE_HALF, (0.42, 0.42))
    for _, s in SIDES:
        carriage.draw(IRON, box((BOOM_X, s * 0.41, 0.02), (MAST_X + 0.02, s * 0.53, 0.5), 0.01))
        carriage.draw(IRON, beam((BOOM_X + 0.06, s * 0.45, 0.48), (BOOM_X + 0.06, 0, 1.04), 0.04, 0.04))
    carriage.draw(IRON, box((BOOM_X + 0.03, -0.05, 1.0), (MAST_X + 0.04, 0.05, 1.06)))
    cylinder("boom_lift", (frame, (MAST_X, 0, -0.06)), (carriage, (MAST_X, 0, 0.98)), 0.036)
    return carriage


def main() -> None:
    machine = Machine("boom_sprayer")
    frame = machine.root("frame")
    fold, height = machine.control("boom_deg", 0, 90), machine.control("boom_height_m", 0, 0.65)
    add_frame(frame)
    carriage = add_carriage(frame, height)
    for side, s in SIDES:
        add_boom(carriage, side, s, fold)
    machine.sequence(
        "fold", {height: [(1, 0), (37, 0.6), (109, 0.6), (133, 0.4)], fold: [(1, 0), (25, 0), (109, 90)]}
    )
    machine.sequence(
        "follow_ground",
        {height: [(1, 0.2), (25, 0.45), (61, 0.05), (97, 0.2)], fold: [(1, 0), (49, 4), (97, 0)]},
    )
    machine.save()


main()
