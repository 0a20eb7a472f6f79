"""A map's own checks, and Blender's rounding. The places come from plane geometry."""

import math

import pytest
from maps import bent_gate, gate, write
from programs import PRECISIONS, SELFTEST, generate, output_of

# The leaf is 2 m long on a hinge at x = 0.1, and the latch is 1 m above its tip.
HOLDING = [
    {"head": "leaf", "at": [0.1, 0, 0]},
    {"controls": {"open_deg": 90}, "tail": "leaf", "at": [-1.9, 0, 0]},
    {"controls": {"open_deg": 30}, "socket": "latch", "at": [-0.9, math.sqrt(3), 1]},
    {"controls": {"open_deg": 30}, "socket": "latch", "at": [None, 1.73, None], "tolerance": 0.003},
]
MISSING = {"name": "half */ way", "controls": {"open_deg": 30}, "tail": "leaf", "at": [-0.9, None, 0.0002]}
MISSED = (
    '  worst: check "half */ way" on bone "leaf" is off by 0.200000 mm (allowed: 0.100000 mm): open_deg=30.0'
)


def by_hand(checks):
    return gate() | {"test_poses": [], "checks": checks}


def test_checks_are_enough_for_a_map_without_poses(rigc, tmp_path):
    result = rigc("check", write(tmp_path / "gate.json", by_hand(HOLDING)))
    assert "gate PASS poses=0 " in result.stdout
    assert "\n  checks: 4 of 4 hold, off by at most 2.050808 mm\n" in result.stdout
    assert result.stderr == generate(tmp_path, by_hand(HOLDING)).stderr == ""


def test_a_check_that_misses_fails_check_and_gen_though_blenders_poses_pass(rigc, tmp_path):
    path = write(tmp_path / "gate.json", gate() | {"checks": [*HOLDING, MISSING]})
    result = rigc("check", path, status=1)
    assert "gate FAIL poses=3 " in result.stdout
    assert f"\n  checks: 4 of 5 hold, off by at most 2.050808 mm\n{MISSED}" in result.stdout
    result = rigc("gen", path, "-o", tmp_path / "out", status=1)
    assert 'error: bone "leaf": it misses the check "half */ way" by 0.2 mm' in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("precision", PRECISIONS)
def test_the_compiled_self_test_runs_them(precision, tmp_path):
    generate(tmp_path, by_hand(HOLDING))
    assert "checks: 4 of 4 hold" in output_of(tmp_path, SELFTEST, *PRECISIONS[precision])
    generate(tmp_path, by_hand([*HOLDING, MISSING]), "--force")
    assert MISSED[:60] in output_of(tmp_path, SELFTEST, *PRECISIONS[precision], status=1)


def test_a_check_follows_scale_and_needs_no_controls(tmp_path):
    bones = [{"name": "b", "scale": [1, 3, 1]}]
    generate(
        tmp_path,
        {"format_version": 2, "asset": "gate", "bones": bones, "checks": [{"tail": "b", "at": [0, 3, 0]}]},
    )
    assert "checks: 1 of 1 hold" in output_of(tmp_path, SELFTEST)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"head": "laef"}, 'unknown bone "laef"; did you mean "leaf"?'),
        ({"tail": "leaf"}, "expected exactly one of"),
        ({"controls": {"open_dge": 1}}, 'unknown control "open_dge"; did you mean "open_deg"?'),
        ({"at": [None] * 3}, "nothing would be checked"),
        ({"at": [0, 0]}, "checks[0].at"),
        ({"tolerance": 0}, "checks[0].tolerance: expected a length in metres"),
    ],
)
def test_a_faulty_check_is_an_error(change, message, rigc, tmp_path):
    assert (
        message
        in rigc("check", write(tmp_path / "gate.json", by_hand([HOLDING[0] | change])), status=1).stderr
    )


def test_blenders_rounding_adds_to_every_position_tolerance_and_is_said(rigc, tmp_path):
    """At 90 degrees the bent gate is the root of 2 mm off."""
    rig = bent_gate() | {"checks": [{"head": "leaf", "at": [0.1, 0, 0]}]}
    rigc("check", write(tmp_path / "gate.json", rig | {"blender_rounding": 0.00131}), status=1)
    generate(tmp_path, rig | {"blender_rounding": 0.00132})
    assert "\n  rounding: positions are allowed 1.320000 mm more" in output_of(tmp_path, SELFTEST)
