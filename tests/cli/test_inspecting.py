"""check, eval, info and expr."""

import csv
import json
import math
import re

import pytest
from maps import bent_gate, gate, write


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "gate.json", gate())


def test_check_prints_the_self_test_lines(rigc, path, tmp_path):
    bent = write(tmp_path / "bent.json", bent_gate())
    bare = write(tmp_path / "bare.json", gate("bare") | {"test_poses": []})
    result = rigc("check", path, bent, bare, tmp_path / "none.json", status=1)
    lines = [line for line in result.stdout.splitlines() if line.startswith("ACRES")]
    errors = r"max_position_error_mm=([\d.]+) max_angle_error_deg=[\d.]+"
    assert re.fullmatch(f"ACRES_RIG_SELFTEST gate PASS poses=3 bones=2 {errors}", lines[0])
    failure = re.fullmatch(f"ACRES_RIG_SELFTEST gate FAIL poses=3 bones=2 {errors}", lines[1])
    assert float(failure[1]) == pytest.approx(math.sqrt(2), abs=1e-3)
    assert re.search(r'"leaf".*open_deg=120', result.stdout)
    assert lines[2].startswith("ACRES_RIG_SELFTEST bare FAIL poses=0")
    assert lines[3].startswith(f"ACRES_RIG_SELFTEST {tmp_path}/none.json FAIL load: cannot read the file")
    assert lines[4:] == ["ACRES_RIG_SELFTEST_DONE passed=1 of 4"]
    assert f'{bent}: error: bone "leaf": it does not reproduce' in result.stderr


def test_a_failing_ik_chain_is_refused_with_that_reason(rigc, tmp_path):
    rig = gate()
    rig["bones"][1]["constraints"] = [
        {"type": "IK", "chain_count": 1, "target": {"frame": {"origin": [1, 1, 1]}}}
    ]
    result = rigc("gen", write(tmp_path / "ik.json", rig), "-o", tmp_path / "out", status=1)
    assert 'bone "leaf": the IK chain that moves it does not reproduce' in result.stderr


def test_eval_prints_the_pose(rigc, path):
    row = rigc("eval", path, "open_deg=90").stdout.splitlines()[2].split()
    assert row[0] == "leaf"
    assert [float(word) for word in row[1:7]] == pytest.approx([0.1, 0, 0, -1.9, 0, 0])


def test_eval_as_json(rigc, path):
    pose = json.loads(rigc("eval", path, "--json", "open_deg=90").stdout)
    assert pose["controls"] == {"open_deg": 90}
    leaf = pose["bones"]["leaf"]
    assert leaf["tail"] == pytest.approx([-1.9, 0, 0], abs=1e-6)
    assert leaf["t"] == pytest.approx([0.1, -0.1, 0], abs=1e-6)
    assert leaf["matrix"] == pytest.approx([0, -1, 0, 0.1, 1, 0, 0, -0.1, 0, 0, 1, 0], abs=1e-6)
    assert pose["sockets"]["latch"]["origin"] == pytest.approx([-1.9, 0, 1], abs=1e-6)


def test_eval_includes_scale(rigc, tmp_path):
    rig = gate()
    rig["bones"][1]["scale"] = [1, 3, 1]
    pose = json.loads(rigc("eval", write(tmp_path / "x.json", rig), "--json").stdout)
    assert pose["bones"]["leaf"]["tail"] == pytest.approx([0.1, 6, 0], abs=1e-6)


def test_eval_names_unknown_controls(rigc, path):
    result = rigc("eval", path, "opn_deg=1", "--sweep", "lift=0:1:2", status=1)
    assert 'unknown control "opn_deg"; did you mean "open_deg"?' in result.stderr
    assert 'unknown control "lift"' in result.stderr
    assert result.stdout == ""


def test_a_sweep_includes_both_ends(rigc, path):
    rows = list(csv.DictReader(rigc("eval", path, "--sweep", "open_deg=90:0:4").stdout.splitlines()))
    assert [float(row["open_deg"]) for row in rows] == pytest.approx([90, 60, 30, 0])
    assert [float(row["leaf.tail_y"]) for row in rows] == pytest.approx([0, 1, math.sqrt(3), 2], abs=1e-6)


def test_info(rigc, tmp_path):
    rig = gate()
    rig["bones"] += [{"name": "sign", "kind": "object"}, {"name": "bolt", "parent": "post"}]
    rig["variants"] = {"slots": [], "finishes": [{"name": "red", "materials": {}}]}
    rig["sequences"] = [{"name": "swing", "end": 49}]
    rig["part_groups"] = {"groups": [[{"part": "chain"}, {"part": "padlock"}]]}
    del rig["test_poses"]
    text = rigc("info", write(tmp_path / "x.json", rig)).stdout
    for pattern in (
        r"open_deg +deg +0 to 90, default 0",
        r"\n  post\n    leaf +driven\n    bolt\n  sign +object\n",
        r"latch +on leaf",
        r"red \(default\)",
        r"swing +2 s",
        r"chain \| padlock",
        r"[1-9]\d* operations a pose",
    ):
        assert re.search(pattern, text), pattern


def test_expr_prints_the_value_alone(rigc):
    assert float(rigc("expr", "sin(v)**2", "v=1.5").stdout) == pytest.approx(math.sin(1.5) ** 2, abs=1e-9)
    assert rigc("expr", "--", "-v**2", "v=1", "v=3").stdout == rigc("expr", "-3**2").stdout == "-9\n"


def test_expr_gives_zero_for_a_domain_error(rigc):
    result = rigc("expr", "1 + sqrt(v)", "v=-1")
    assert result.stdout == "0\n"
    assert "leaves its domain" in result.stderr


def test_expr_points_at_a_mistake(rigc):
    assert rigc("expr", "2 * (3 + )", status=1).stderr.endswith("    2 * (3 + )\n             ^\n")


def test_a_hand_written_map_is_not_told_to_export_again(rigc, tmp_path):
    for mark, advised in (({}, False), ({"export": {}}, True)):
        errors = rigc("check", write(tmp_path / "x.json", bent_gate() | mark), status=1).stderr
        assert ("export it again" in errors) == advised


def test_redrawn_poses_show_their_gap_and_judge_nothing(rigc, tmp_path):
    rig = gate() | {"redrawn_poses": gate()["test_poses"][:2]}
    rig["redrawn_poses"][1]["bones"]["leaf"][6] += 0.002
    errors = rigc("check", write(tmp_path / "x.json", rig)).stderr
    assert "note: test poses: 2 were redrawn; the worst gap to Blender among those is 2 mm and" in errors
