"""rigc check --ranges, on linkages whose answers are known from plane geometry."""

import math
import re

import pytest
from maps import write


def findings(rigc, tmp_path, controls, bones):
    rig = {"format_version": 1, "controls": controls, "bones": bones}
    rig["test_poses"] = [{"bones": {bone["name"]: [0, 0, 0, 1, 0, 0, 0] for bone in bones}}]
    return rigc("check", "--ranges", write(tmp_path / "x.json", rig))


def driven(expression):
    return {"expression": expression, "variables": {"v": "turn_deg"}}


def cylinder(rigc, tmp_path, base_y, low, high):
    """A barrel on the Y axis aims at the end of an arm 1 m long, which turns about the origin."""
    aim = {"type": "DAMPED_TRACK", "target": {"bone": "arm", "head_tail": 1}}
    bones = [
        {"name": "arm", "rotation_euler": [0, 0, driven("radians(v)")]},
        {"name": "barrel", "rest": {"origin": [0, base_y, 0]}, "constraints": [aim]},
    ]
    return findings(
        rigc, tmp_path, [{"name": "unused"}, {"name": "turn_deg", "min": low, "max": high}], bones
    )


def test_a_cylinders_lengths_are_proved(rigc, tmp_path):
    result = cylinder(rigc, tmp_path, -2, -31, 90)
    found = re.search(
        r'"barrel".*shortest ([\d.]+) m, longest ([\d.]+) m \(proved to 0.1 mm\)', result.stdout
    )
    assert [float(length) for length in found.groups()] == pytest.approx([math.sqrt(5), 3], abs=1e-4)
    assert "never points away from its target (proved)" in result.stdout
    assert result.stderr == ""


def test_a_flip_is_found_with_its_control_value(rigc, tmp_path):
    found = re.search(
        r'warning: bone "barrel".*can flip.* at turn_deg=(\S+) ', cylinder(rigc, tmp_path, 0.5, 0, 307).stderr
    )
    assert float(found[1]) == pytest.approx(180, abs=1)


def test_a_target_that_passes_through_the_head_is_found(rigc, tmp_path):
    assert "the target reaches the bone's head" in cylinder(rigc, tmp_path, -1, 0, 307).stderr


def slider(rigc, tmp_path, expression, **control):
    controls = [{"name": "turn_deg", "min": -200, "max": 7500} | control]
    return findings(rigc, tmp_path, controls, [{"name": "plunger", "location": [0, driven(expression), 0]}])


@pytest.mark.parametrize("rod", [0.3, 0.35499])
def test_a_rod_too_short_for_its_crank_is_found(rigc, tmp_path, rod):
    result = slider(rigc, tmp_path, f"sqrt({rod}**2 - (.355 * sin(radians(v * .048)))**2) - {rod}")
    found = re.search(
        r'bone "plunger", location\[1\]: the driver leaves its domain.* turn_deg=(\S+) ', result.stderr
    )
    assert abs(0.355 * math.sin(math.radians(float(found[1]) * 0.048))) > rod


def test_a_domain_kept_only_within_the_range_is_proved(rigc, tmp_path):
    result = slider(rigc, tmp_path, "sqrt(v*v - 2*v + 1.5) * v", min=-2, max=5)
    assert "stays in its domain (proved)" in result.stdout


def test_what_intervals_cannot_prove_is_called_sampled(rigc, tmp_path):
    result = slider(rigc, tmp_path, "sqrt(1e-9 + abs(sin(v)**2 + cos(v)**2) - sin(v)**2 - cos(v)**2) * v")
    assert "stays in its domain (sampled)" in result.stdout


def test_a_whole_control_skips_what_lies_between(rigc, tmp_path):
    result = slider(rigc, tmp_path, "v * sqrt(abs(v - 2.5) - 0.25)", min=0, max=5, type="int")
    assert "stays in its domain (proved)" in result.stdout


@pytest.mark.parametrize("pole", [10, 30.3])
def test_a_divisor_that_passes_through_zero_is_found(rigc, tmp_path, pole):
    found = re.search(
        r"divides by nearly 0 at turn_deg=(\S+) ", slider(rigc, tmp_path, f"v / (v - {pole})").stderr
    )
    assert float(found[1]) == pytest.approx(pole)


def test_a_divisor_in_a_branch_not_taken_is_no_fault(rigc, tmp_path):
    assert slider(rigc, tmp_path, "v / (v - 10) if abs(v - 10) > 1 else 0").stderr == ""


@pytest.mark.parametrize(
    "settings", [{"type": "TRACK_TO", "track_axis": "TRACK_Y", "up_axis": "UP_Z"}, {"type": "LOCKED_TRACK"}]
)
def test_a_target_that_crosses_the_up_or_lock_axis_is_found(rigc, tmp_path, settings):
    bones = [
        {"name": "kite", "rest": {"origin": [0, 1, 1]}, "location": [0, driven("-v / 45"), 0]},
        {"name": "turret", "constraints": [settings | {"target": {"bone": "kite"}}]},
    ]
    bones[1]["constraints"][0]["influence"] = driven("v > 1")  # so that the test pose is the rest pose
    result = findings(rigc, tmp_path, [{"name": "turn_deg", "max": 90}], bones)
    assert float(re.search(r"on the up or lock axis at turn_deg=(\S+) ", result.stderr)[1]) == pytest.approx(
        45, abs=1
    )
    result = findings(rigc, tmp_path, [{"name": "turn_deg", "max": 40}], bones)
    assert "stays off the up or lock axis (proved)" in result.stdout
