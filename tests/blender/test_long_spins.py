"""A wheel whose driver was made in Blender's interface keeps its angle in float, however far it turns."""

import math
from pathlib import Path

import pytest
from engine import program

FOLDER = Path(__file__).parent / "engine"


def test_a_default_driver_curve_has_no_dead_band_and_spins_far(blender, rigc, run, tmp_path):
    blender(FOLDER / "spun_wheel.py", tmp_path / "wheel.blend")
    rigc("export", tmp_path / "wheel.blend", "-o", tmp_path / "wheel.json", "--poses", 8)
    spinner = program.build("spin", tmp_path / "wheel.json", "-DRIG_FLOAT")

    def angles(*spins):
        rows = (map(float, line.split()) for line in run(spinner, *spins).stdout.splitlines())
        return [math.degrees(2 * math.atan2(z, w)) for z, w in rows]

    spins = range(1_000_000, 900_000, -997)
    for spin, angle in zip(spins, angles(*spins), strict=True):
        assert abs(math.remainder(angle - 3 * spin, 360)) < 0.01, spin
    assert angles(0.001) == [pytest.approx(0.003, rel=1e-3)]
