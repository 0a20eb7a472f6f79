"""The sample machines' scripts run in this Blender, and give rigs that pass the checks in their maps."""

import json
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest

NOISE = 5e-6  # metres or radians, of Blender's floats


@pytest.fixture(
    scope="module",
    params=["boom_sprayer", "crawler_loader", "excavator", "maxxum_150", "polaris", "square_baler"],
)
def blend(request, root, blender, tmp_path_factory):
    path = tmp_path_factory.mktemp("machine") / f"{request.param}.blend"
    blender(root / f"rigs/blender/{request.param}.py", path)
    return path


def test_a_machine_exports_over_its_map(blend, root, rigc, tmp_path):
    rig_map = shutil.copy(root / f"rigs/{blend.stem}.json", tmp_path)
    assert "warning" not in rigc("export", blend, "-o", rig_map, "--poses", 8).stderr
    assert "  checks: " in rigc("check", rig_map).stdout


def motion(before, after):
    """Of each bone's head, and its turn as a rotation vector."""
    first, second = (
        each[:, :3, :3] / np.linalg.norm(each[:, :3, :3], axis=1, keepdims=True) for each in (before, after)
    )
    turn = second @ first.transpose(0, 2, 1)
    return np.hstack(
        [(after - before)[:, :3, 3], (turn - turn.transpose(0, 2, 1))[:, [2, 0, 1], [1, 2, 0]] / 2]
    )


@pytest.mark.of_the_c
def test_velocities_match_differences_of_blenders_poses(blend, root, blender, rigc, tmp_path):
    blender(Path(__file__).with_name("nudge_controls.py"), tmp_path / "nudges.json", blend=blend)
    found = json.loads((tmp_path / "nudges.json").read_text())
    rigc("build", root / f"rigs/{blend.stem}.json", "--for=python", "-o", tmp_path, env={"CFLAGS": "-O0"})
    machine = runpy.run_path(str(tmp_path / blend.stem / "__init__.py"))
    rows = [found["names"].index(name) for name in machine["BONES"]]
    # A step takes a track's pins past a corner of its path. The slope then lies between the two sides'.
    meets_corners = np.array([[name.startswith("shoe_")] for name in machine["BONES"]])
    moving = kinks = 0
    for nudge in found["nudges"]:
        before, now, after = np.array(nudge["matrices"])[:, rows]
        exact, left, right = (
            machine["velocities"](nudge["controls"], nudge["rates"]),
            motion(before, now),
            motion(now, after),
        )
        sizes = np.abs(exact).max(1, keepdims=True)
        is_smooth = np.abs(left - right) <= 0.05 * sizes + NOISE
        slack = np.where(meets_corners, np.abs(left - right) / 2, 0)
        agrees = np.abs(exact - (left + right) / 2) <= 0.001 * sizes + NOISE + slack
        assert np.isfinite(exact).all() and agrees[is_smooth].all(), nudge["rates"]
        moving, kinks = moving + (np.abs(exact) > 30 * NOISE).sum(), kinks + (~is_smooth).sum()
    assert kinks <= moving / 50 and moving >= len(found["nudges"])
