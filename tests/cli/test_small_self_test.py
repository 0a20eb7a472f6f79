"""gen --poses, and the self-test's errors as numbers."""

import math
import re

import pytest
from maps import bent_gate, gate, write
from programs import SELFTEST, build, generate, output_of

MEASURE = """
#include <stdio.h>
#include "gate.h"
int main(void) {
    static rig_real scratch[RIG_SELFTEST_SCRATCH(GATE_BONE_COUNT)];
    rig_verdict v;
    if (rig_selftest_measure(&gate_test_poses, scratch, 1, &v) || v.error.position < 1e30) return 1;
    const bool passed = rig_selftest_measure(&gate_test_poses, scratch, sizeof scratch / sizeof *scratch, &v);
    printf("%d %g %g %d %d", passed, v.error.position, v.error.angle, v.worst_bone, v.worst_pose);
}
"""


def sliders(*poses):
    """Three slides in a chain, so that moving the first carries the others without moving them."""

    def pose(values):
        bones = {name: [0, 0, 0, 1, sum(values[: i + 1]), 0, 0] for i, name in enumerate("abc")}
        return {"controls": dict(zip("abc", values, strict=True)), "bones": bones}

    return {
        "format_version": 2,
        "asset": "gate",
        "controls": [{"name": name} for name in "abc"],
        "bones": [
            {"name": n, "parent": p, "location": [n, 0, 0]}
            for n, p in zip("abc", [None, "a", "b"], strict=True)
        ],
        "test_poses": [pose(values) for values in poses],
    }


SLIDERS = sliders((0, 0, 0), (9, 0, 0), (0, 0, 1), (8, 0, 0), (1, 1, 0), (0, 0, 0))


def test_the_few_poses_move_every_bone_on_its_parent(rigc, tmp_path):
    rigc("gen", write(tmp_path / "gate.json", SLIDERS), "-o", tmp_path, "--poses", 2)
    inputs = re.search(
        r"table_inputs_of_gate\[\] = \{(.*?)\}", (tmp_path / "gate.poses.c").read_text(), re.DOTALL
    )[1]
    assert re.findall(r"\d", inputs) == list("001110")


def test_too_few_are_refused_with_the_number_that_it_takes(rigc, tmp_path):
    result = rigc(
        "gen", write(tmp_path / "gate.json", SLIDERS), "-o", tmp_path / "out", "--poses", 1, status=1
    )
    assert 'bone "c": so few test poses leave it still; --poses 2 moves every bone' in result.stderr
    assert not (tmp_path / "out").exists()


def test_the_poses_that_are_left_out_are_still_checked(rigc, tmp_path):
    rig = gate()
    rig["test_poses"][0]["bones"]["leaf"][6] = 0.0005
    rigc("gen", write(tmp_path / "gate.json", rig), "-o", tmp_path, "--poses", 1, status=1)


@pytest.mark.parametrize("count", ["0", "1.5", "few"])
def test_the_number_is_whole(count, rigc, tmp_path):
    rigc("gen", write(tmp_path / "gate.json", gate()), "-o", tmp_path, "--poses", count, status=2)


def test_one_pose_passes_the_compiled_self_test(rigc, tmp_path):
    rigc("gen", write(tmp_path / "gate.json", gate()), "-o", tmp_path, "--standalone", "--poses", 1)
    assert "gate PASS poses=1 " in output_of(tmp_path, SELFTEST)


def test_the_errors_come_as_numbers_and_link_no_report(run, tmp_path):
    generate(tmp_path, bent_gate(), "--force")
    build(tmp_path, MEASURE, "-O1", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections")
    numbers = [float(word) for word in run(tmp_path / "main").stdout.split()]
    assert numbers == pytest.approx([0, math.sqrt(2) / 1000, 0, 1, 2], abs=1e-6)
    assert b"ACRES" not in (tmp_path / "main").read_bytes()
