"""x.model.c and `rigc solve`: status, the Jacobian, and solving backwards."""

import json
import re
from pathlib import Path

import harness
import pytest
from harness import ROOT, run, run_cc

LOADER = ROOT / "examples/loader/loader.json"
PRECISIONS = {"double": [], "float": ["-DRIG_FLOAT"]}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """Compiles a map and a main file, runs them, and returns what they print."""
    runtimes = {}
    for precision, flags in PRECISIONS.items():
        folder = tmp_path_factory.mktemp(precision)
        run_cc(*flags, "-c", *sorted(ROOT.glob("runtime/*.c")), cwd=folder)
        runtimes[precision] = [*flags, *sorted(folder.glob("*.o"))]

    def program(rig_map, main, precision="double"):
        folder, asset = tmp_path_factory.mktemp("model"), rig_map["asset"]
        (folder / "map.json").write_text(json.dumps(rig_map))
        (folder / "main.c").write_text(main)
        harness.run_rigc("gen", "map.json", "-o", ".", cwd=folder)
        flags = [f"-DASSET={asset}", "-include", f"{asset}.h", f"-I{ROOT}/runtime", f"-I{ROOT}/tests", "-I."]
        run_cc(*flags, "main.c", f"{asset}.c", f"{asset}.model.c", *runtimes[precision], "-lm", cwd=folder)
        return run(folder / "a.out").stdout

    return program


def loader():
    return json.loads(LOADER.read_text())


def excavator():
    """With its bucket's place as outputs."""
    rig_map = json.loads((ROOT / "rigs/excavator.json").read_text())
    point = {"bone": "bucket", "head_tail": 1, "space": "RIG_SPACE"}
    outputs = [
        {"name": f"bucket_{axis}", "unit": "m", "value": {"transform": point, "component": f"LOC_{axis}"}}
        for axis in "ZXY"
    ]
    kept = ("format_version", "asset", "blender_version", "controls", "properties", "bones", "sockets")
    return {key: rig_map[key] for key in kept if key in rig_map} | {"format_version": 2, "outputs": outputs}


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("machine", [loader, excavator])
def test_solve_recovers_reachable_goals_and_the_jacobian_is_exact(build, machine, precision):
    main = Path(__file__).with_name("model_driver.c").read_text()
    jacobian_error, *recovered = map(float, build(machine(), main, precision).split())
    assert min(recovered) >= 0.99  # with one, two and three goals
    assert precision == "float" or jacobian_error < 1e-6


def test_the_manuals_example_prints_what_it_shows(build):
    main, shown = re.search(
        r"(?s)```c\n(#include.*?)```\n\n```\n(.*?)```", (ROOT / "docs/model.md").read_text()
    ).groups()
    assert build(loader(), main) == shown


STATUS_MAIN = """
#include <math.h>
#include <stdio.h>
static void show(rig_real lift, rig_real tilt, rig_real slide) {
    const rig_real controls[] = {lift, tilt, slide};
    rig_real outputs[LOADER_OUTPUT_COUNT];
    rig_rigid deform[LOADER_BONE_COUNT];
    int bone;
    const rig_status found = loader_find_fault(controls, &bone);
    if (loader_evaluate_checked(controls, deform) != found) puts("the two differ");
    printf("%u %s %u\\n", found, bone < 0 ? "-" : loader_rig.bones[bone].name,
           loader_outputs(controls, outputs));
}
int main(void) {
    show(0, 0, 1);
    show(2, 0, 1);
    show(0, 2, 1);
    show(0.99999, 0, 1); /* the lift's triangle is flat at 1 */
    show(0, 0, -1);
    show(0, 0, 0);
    show(0, 0, (rig_real)INFINITY);
    return 0;
}
"""


def test_status_names_the_fault_and_its_bone_and_outputs_ignore_what_they_do_not_read(build):
    rig_map = loader()
    rig_map["controls"].append({"name": "slide", "min": 1, "max": 2, "default": 1})
    rig_map["bones"] += [
        {"name": "knob", "location": [{"expression": "sqrt(v)", "variables": {"v": "slide"}}, 0, 0]},
        {"name": "eye", "constraints": [{"type": "DAMPED_TRACK", "target": {"bone": "knob"}}]},
    ]
    assert build(rig_map, STATUS_MAIN).splitlines() == [
        "0 - 0",
        "4 lift_barrel 4",
        "4 tilt_barrel 4",
        "8 lift_barrel 8",
        "10 knob 0",
        "8 eye 0",
        "9 eye 0",
    ]


def settings(result):
    return {name: float(number) for name, number in re.findall(r"(\w+)=(\S+)", result.stdout)}


def test_the_command_prints_controls_that_eval_takes(rigc):
    words = rigc("solve", LOADER, "tip_z=2.1", "--hold", "tilt_stroke=0.1").stdout.split()
    assert "tilt_stroke=0.1" in words
    pose = json.loads(rigc("eval", LOADER, *words, "--json").stdout)
    assert pose["sockets"]["tip"]["origin"][2] == pytest.approx(2.1, abs=1e-6)


def test_a_goal_out_of_reach_fails_with_the_nearest_pose(rigc):
    result = rigc("solve", LOADER, "tip_z=21", status=1)
    assert settings(result)["lift_stroke"] == 0.7
    assert "for a goal of 21" in result.stderr


def test_the_command_names_a_slip(rigc):
    assert 'did you mean "tip_z"' in rigc("solve", LOADER, "tipz=2", status=1).stderr
    assert "unknown control" in rigc("solve", LOADER, "tip_z=2", "--from", "lift=0", status=1).stderr
    assert "a goal is required" in rigc("solve", LOADER, status=2).stderr
