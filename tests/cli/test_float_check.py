"""A rig that holds only in double refuses to build in float."""

import math
import re

import pytest
from maps import chord, write
from programs import SELFTEST, build, generate, output_of

REFUSAL = "bone 'leaf' misses its tolerance in float"


@pytest.mark.parametrize(
    "rig",
    [chord([0.00024], 1), chord([0, 0.01], 0.01), chord([], 0.01)],
    ids=["in a pose", "between poses", "no poses"],
)
def test_it_builds_in_double_alone(rig, tmp_path):
    assert 'warning: bone "leaf": the rig holds only in double' in generate(tmp_path, rig).stderr
    build(tmp_path, SELFTEST)
    assert REFUSAL in build(tmp_path, SELFTEST, "-DRIG_FLOAT", status=1).stderr


def test_check_passes_it_and_says_so(rigc, tmp_path):
    result = rigc("check", write(tmp_path / "gate.json", chord([0.00024], 1)))
    assert "gate PASS" in result.stdout
    assert re.search(r"only in double.*\n +float is off by up to 0.24 mm and .* at v=0.00024", result.stderr)


def test_the_same_motion_well_written_builds_in_float(tmp_path):
    assert generate(tmp_path, chord([0.00024], 0.01, "2*asin(v/2)")).stderr == ""
    assert "gate PASS" in output_of(tmp_path, SELFTEST, "-DRIG_FLOAT")


def test_a_step_is_no_fault_of_float(tmp_path):
    assert "double" not in generate(tmp_path, chord([], 1, "floor(v * 999983) % 2")).stderr


@pytest.mark.parametrize("expression", ["acos(1 - v*v/2)", "log1p(v + 1e4) * 1e4 - log(10001) * 1e4"])
def test_the_error_is_the_one_that_the_float_c_has(expression, tmp_path):
    """The second goes through a call of the runtime."""
    v = 0.0003
    angle = eval(expression, vars(math) | {"v": v})
    rig = chord([], 1, expression)
    rig["test_poses"] = [
        {"controls": {"v": v}, "bones": {"leaf": [0, 0, math.sin(angle / 2), math.cos(angle / 2), 0, 0, 0]}}
    ]
    rig["bones"][0]["length"] = 10
    said = re.search(r"off by up to (\S+) mm", generate(tmp_path, rig).stderr)[1]
    header = tmp_path / "gate.h"
    header.write_text(re.sub(f"#error .{REFUSAL}.*", "", header.read_text()))
    found = re.search(
        r"FAIL .* max_position_error_mm=(\S+)", output_of(tmp_path, SELFTEST, "-DRIG_FLOAT", status=1)
    )[1]
    assert float(said) == pytest.approx(float(found), rel=1e-3)
