"""Outputs, from a map to compiled C. The values come from plane geometry."""

import json
import math

import pytest
from maps import gate, write
from programs import PRECISIONS, SELFTEST, generate, output_of

# The latch is 2 m from a hinge at x = 0.1. Blender's world is turned and scaled, which rig space must ignore.
WORLD = {"origin": [5, 0, 0], "x": [0, 2, 0], "y": [-2, 0, 0], "z": [0, 0, 2]}
LATCH_X = {"transform": {"socket": "latch", "space": "RIG_SPACE"}, "component": "LOC_X"}
LAMP = {"expression": "5 if v > 40 else 0", "variables": {"v": "open_deg"}}
OUTPUTS = [
    {"name": "latch_x", "unit": "m", "value": LATCH_X},
    {"name": "Lamp */ glow", "kind": "light", "owner": "Lamp", "item": "energy", "value": LAMP},
]
CHECK = {"name": "ajar", "controls": {"open_deg": 30}, "output": "latch_x", "value": -0.9}


def measured_gate(**changes):
    rig = gate() | {"world": WORLD, "outputs": OUTPUTS, "checks": [CHECK]} | changes
    for pose in rig["test_poses"]:
        angle = min(pose["controls"]["open_deg"], 90)
        pose["outputs"] = {
            "latch_x": 0.1 - 2 * math.sin(math.radians(angle)),
            "Lamp */ glow": 5 * (angle > 40),
        }
    return rig


@pytest.mark.parametrize("precision", PRECISIONS)
def test_the_compiled_self_test_finds_one_wrong_value(precision, tmp_path):
    rig = measured_gate()
    rig["test_poses"][1]["outputs"]["latch_x"] += 0.0002
    assert 'warning: output "latch_x": it gives' in generate(tmp_path, rig, "--force").stderr
    report = output_of(tmp_path, SELFTEST, *PRECISIONS[precision], status=1)
    assert '  outputs: 6 of 7 values match\n  worst: output "latch_x" is ' in report


def test_a_check_of_an_output_is_enough_and_can_fail(rigc, tmp_path):
    path = tmp_path / "gate.json"
    assert "outputs: 1 of 1 values match" in rigc("check", write(path, measured_gate(test_poses=[]))).stdout
    rigc("check", write(path, measured_gate(checks=[CHECK | {"value": -0.89, "tolerance": 0.02}])))
    result = rigc("check", write(path, measured_gate(checks=[CHECK | {"value": -0.89}])), status=1)
    assert 'is -0.900000, where check "ajar" has -0.890000: open_deg=30.0' in result.stdout


def test_a_program_reads_them_by_constant_by_name_and_from_an_instance(rigc, root, tmp_path):
    rigc("gen", write(tmp_path / "gate.json", measured_gate()), "-o", tmp_path)
    main = """
        #include <stdio.h>
        #include "gate.h"
        int main(void) {
            rig_real open = 30, outputs[GATE_OUTPUT_COUNT], storage[GATE_INSTANCE_SIZE];
            rig_instance gate;
            const int lamp = rig_find_output(&gate_rig, "Lamp */ glow");
            if (gate_outputs(&open, outputs) != RIG_OK || rig_find_output(&gate_rig, "latch") != -1) return 1;
            if (!rig_instance_init(&gate, &gate_rig, NULL, storage, GATE_INSTANCE_SIZE)) return 2;
            rig_instance_set(&gate, GATE_CONTROL_OPEN_DEG, 90);
            rig_instance_update(&gate);
            printf("%.4f %.4f %g %s", outputs[GATE_OUTPUT_LATCH_X], gate.outputs[GATE_OUTPUT_LATCH_X],
                   gate.outputs[lamp], gate_rig.outputs[lamp].item);
            return gate_rig.outputs[lamp].drives != RIG_DRIVES_LIGHT;
        }"""
    for unused in ("gate.batch.c", "gate.poses.c"):
        (tmp_path / unused).unlink()
    runtime = [
        root / f"runtime/rigc_{name}.c"
        for name in ("def", "instance", "affine", "text", "math", "sqrt", "model")
    ]
    assert output_of(tmp_path, main, "-I", root / "runtime", *runtime) == "-0.9000 -1.9000 5 energy"


def test_neither_function_computes_for_the_other(rigc, tmp_path):
    def function(rig, name):
        rigc("gen", write(tmp_path / "gate.json", rig), "-o", tmp_path)
        return (tmp_path / "gate.c").read_text().partition(f" gate_{name}(")[2].partition("\n}")[0]

    assert function(measured_gate(), "evaluate") == function(gate() | {"world": WORLD}, "evaluate")
    assert function(gate(), "outputs") == ""
    lamp_alone = function(gate() | {"outputs": OUTPUTS[1:]}, "outputs")
    assert "5 if v > 40 else 0" in lamp_alone
    assert "leaf" not in lamp_alone


def test_eval_and_info_show_them(rigc, tmp_path):
    path = write(tmp_path / "gate.json", measured_gate())
    assert rigc("eval", path, "open_deg=90").stdout.endswith("\nlatch_x = -1.9 m\nLamp */ glow = 5\n")
    shown = json.loads(rigc("eval", path, "open_deg=30", "--json").stdout)["outputs"]
    assert shown == pytest.approx({"latch_x": -0.9, "Lamp */ glow": 0})
    header, _, last = rigc("eval", path, "--sweep", "open_deg=0:90:2").stdout.splitlines()
    assert header.endswith(',latch_x,"Lamp */ glow"')
    assert last.endswith(",-1.9,5")
    assert "\n2 outputs, in " in rigc("info", path).stdout


def test_an_output_that_float_cannot_hold_is_named(tmp_path):
    lost = {"expression": "(v + 1e6)**2 - 1e12 - 2e6*v", "variables": {"v": "open_deg"}}
    result = generate(tmp_path, gate() | {"outputs": [{"name": "lost", "value": lost}]})
    assert 'output "lost": the rig holds only in double' in result.stderr
