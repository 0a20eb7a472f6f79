"""x.model.c and `rigc solve`: status, the Jacobian, and solving backwards."""

import json
import re
from pathlib import Path

import differences
import harness
import pytest
from harness import ROOT, run, run_cc
from maps import write

LOADER = ROOT / "examples/loader/loader.json"
PRECISIONS = {"double": [], "float": ["-DRIG_FLOAT"]}


@pytest.fixture(scope="module")
def runtimes(tmp_path_factory):
    """Each precision's flags and object files."""
    found = {}
    for precision, flags in PRECISIONS.items():
        folder = tmp_path_factory.mktemp(precision)
        run_cc(*flags, "-c", *sorted(ROOT.glob("runtime/*.c")), cwd=folder)
        found[precision] = [*flags, *sorted(folder.glob("*.o"))]
    return found


@pytest.fixture(scope="module")
def build(runtimes, tmp_path_factory):
    """Compiles a map and a main file, runs them, and returns what they print."""

    def program(rig_map, main, precision="double"):
        folder, asset = tmp_path_factory.mktemp("model"), rig_map["asset"]
        (folder / "map.json").write_text(json.dumps(rig_map))
        (folder / "main.c").write_text(main)
        harness.run_rigc("gen", "map.json", "-o", ".", cwd=folder)
        flags = [
            f"-DASSET={asset}",
            "-include",
            f"{asset}.batch.h",
            f"-I{ROOT}/runtime",
            f"-I{ROOT}/tests",
            "-I.",
        ]
        sources = [f"{asset}{kind}.c" for kind in ("", ".model", ".batch")]
        run_cc(*flags, "main.c", *sources, *runtimes[precision], "-lm", cwd=folder)
        return run(folder / "a.out").stdout

    return program


def loader():
    return json.loads(LOADER.read_text())


def measured(path, places):
    """A map whose outputs are these coordinates of bones' tails."""
    rig_map = json.loads((ROOT / path).read_text())
    outputs = [
        {
            "name": f"{bone}_{axis}",
            "unit": "m",
            "value": {
                "transform": {"bone": bone, "head_tail": 1, "space": "RIG_SPACE"},
                "component": f"LOC_{axis}",
            },
        }
        for bone, axis in places
    ]
    kept = ("asset", "blender_version", "controls", "properties", "bones", "sockets")
    return {key: rig_map[key] for key in kept if key in rig_map} | {"format_version": 2, "outputs": outputs}


def excavator():
    return measured("rigs/excavator.json", [("bucket", axis) for axis in "ZXY"])


def delta_robot():
    """From the heights of its knees, which its motors set, to the platform's place."""
    return measured("tests/bench/linkages/delta_robot.json", [(f"upper_{leg}", "Z") for leg in range(3)])


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("machine", [loader, excavator, delta_robot])
def test_solve_recovers_reachable_goals_and_reports_the_rest(build, machine, precision):
    main = Path(__file__).with_name("model_driver.c").read_text()
    misreported, batches_differ, *recovered = map(float, build(machine(), main, precision).split())
    print(f"recovered with one, two and three goals: {recovered}")
    assert min(recovered) >= 0.99
    assert misreported == batches_differ == 0


def test_the_machines_and_the_linkages_match_their_differences(runtimes, rigc, tmp_path):
    maps = {
        path.stem: path
        for folder in ("rigs", "tests/bench/linkages")
        for path in (ROOT / folder).glob("*.json")
    }
    maps |= {
        each.__name__: write(tmp_path / f"{each.__name__}.json", each())
        for each in (loader, excavator, delta_robot)
    }
    for path in maps.values():
        rigc("gen", path, "-o", tmp_path)
    for found in differences.measure(tmp_path, sorted(maps), runtimes["double"], tmp_path).values():
        print(found)
        differences.assert_agrees(found)
        assert not found["iterates"] and found["flagged"] == 0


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


AIM_MAIN = """
#include <stdio.h>
int main(void) {
    const rig_real controls[] = {1};
    int bone;
    return printf("%u", aim_find_fault(controls, &bone)) < 0;
}
"""


@pytest.mark.parametrize("iterations", [500, 1], ids=["exact", "iterated"])
def test_a_bone_that_only_aims_is_no_open_loop(build, iterations):
    aim = {"type": "IK", "target": {"bone": "pin"}, "chain_count": 1, "iterations": iterations}
    bones = [
        {"name": "pin", "rest": {"origin": [0, 3, 0]}, "location": [0, 0, "rise"]},
        {"name": "barrel", "length": 1, "ik": {"lock": [False, True, True]}, "constraints": [aim]},
    ]
    rig_map = {
        "format_version": 2,
        "asset": "aim",
        "controls": [{"name": "rise", "min": -2, "max": 2}],
        "bones": bones,
    }
    assert build(rig_map, AIM_MAIN) == "0"
