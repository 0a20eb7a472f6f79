"""make rigs keeps generated/ true to rigs/, and does no more work than that needs."""

import json
import os
import shutil

import pytest
from harness import run


@pytest.fixture
def tree(sources):
    """The sources with two small maps in place of the machines, already compiled."""
    for path in sources.glob("rigs/*.json"):
        path.unlink()
    shutil.rmtree(sources / "generated", ignore_errors=True)
    write_map(sources, "gate.json", "gate")
    write_map(sources, "door.json", "door")
    make_rigs(sources)
    return sources


def write_map(tree, file_name, asset, bone="leaf"):
    rig = {"format_version": 1, "asset": asset, "bones": [{"name": bone}]}
    (tree / "rigs" / file_name).write_text(json.dumps(rig))


def make_rigs(tree, *options, status=0):
    return run("make", "-j4", "rigs", *options, cwd=tree, status=status)


def contents(tree):
    return {path.name: path.read_text() for path in (tree / "generated").iterdir()}


def dates(tree):
    return {path.name: path.stat().st_mtime_ns for path in (tree / "generated").iterdir()}


def test_only_a_changed_map_is_compiled(tree):
    make_rigs(tree, "--question")
    before = dates(tree)
    write_map(tree, "gate.json", "gate", bone="bar")
    output = make_rigs(tree).stdout
    assert "gate.json" in output
    assert "door.json" not in output
    changed = {name for name, date in dates(tree).items() if date != before[name]}
    assert "gate.h" in changed
    assert all(name.startswith(("gate.", "rigc_all_rigs.")) for name in changed)
    make_rigs(tree, "--question")


def test_a_map_replaced_by_an_older_file_is_compiled(tree):
    write_map(tree, "gate.json", "gate", bone="bar")
    os.utime(tree / "rigs/gate.json", (0, 0))
    make_rigs(tree)
    assert "GATE_BONE_BAR" in contents(tree)["gate.h"]


def test_each_deleted_or_cut_file_comes_back(tree):
    whole = contents(tree)
    for name, text in whole.items():
        (tree / "generated" / name).unlink()
        make_rigs(tree)
        assert contents(tree) == whole
        if name.endswith(".c"):
            (tree / "generated" / name).write_text(text[: len(text) // 2])
            make_rigs(tree)
            assert contents(tree) == whole


@pytest.mark.parametrize(
    "file_name", ["v2.json", "X.JSON", "My Crane (1).json", "a$b#c:d%e'f*.json", "-o.json", "起重机.json"]
)
def test_any_map_is_picked_up_and_dropped_again(tree, file_name):
    before = contents(tree)
    write_map(tree, file_name, "../Big crane: 2")
    make_rigs(tree)
    assert "big_crane_2_rig" in contents(tree)["rigc_all_rigs.c"]
    make_rigs(tree, "--question")

    (tree / "rigs" / file_name).unlink()
    make_rigs(tree)
    assert contents(tree) == before


def test_a_renamed_asset_leaves_nothing_behind(tree):
    write_map(tree, "gate.json", "barrier")
    make_rigs(tree)
    assert "barrier.c" in contents(tree)
    assert not any("gate" in name + text for name, text in contents(tree).items())


def test_part_groups_beside_a_map_are_one_of_its_inputs(tree):
    (tree / "rigs/gate.json").rename(tree / "rigs/not named after its asset.json")
    make_rigs(tree)
    before = contents(tree)
    groups = tree / "rigs/gate.pose3.json"
    groups.write_text(json.dumps({"Type": "Live2D Pose", "Groups": [[{"Id": "latch", "Link": []}]]}))
    make_rigs(tree)
    assert contents(tree).keys() == before.keys()
    assert '"latch"' in contents(tree)["gate.c"]
    groups.unlink()
    make_rigs(tree)
    assert contents(tree) == before


def test_a_bad_map_fails_every_time_and_loses_nothing(tree):
    before = contents(tree)
    (tree / "rigs/gate.json").write_text("{")
    for _ in range(2):
        assert "rigs/gate.json" in make_rigs(tree, status=2).stderr
    assert contents(tree) == before


def test_two_maps_of_one_asset_are_refused(tree):
    before = contents(tree)
    write_map(tree, "gate copy.json", "gate", bone="bar")
    for _ in range(2):
        assert "rigs/gate copy.json and rigs/gate.json" in make_rigs(tree, status=2).stderr
    assert contents(tree) == before
    (tree / "rigs/gate copy.json").unlink()
    make_rigs(tree)
    assert contents(tree) == before


def test_a_changed_driver_in_a_blend_changes_the_c(tree, blends):
    shutil.copy(blends[0], tree / "rigs/my hatch.blend")
    make_rigs(tree)
    make_rigs(tree, "--question", "BLENDER=none")
    shutil.copy(blends[1], tree / "rigs/my hatch.blend")
    assert "out of date" in make_rigs(tree, "BLENDER=none", status=2).stderr
    make_rigs(tree)
    assert "radians(2*v)" in contents(tree)["my_hatch.c"]
