"""Each vertex that Godot draws is where Blender has it."""

import base64
import json

import numpy as np
import pytest
from expected import MACHINES, PLAIN_SCENES, SCENES, TOLERANCE, worst_gap


def drawn(project, function, scene, rig, **options):
    answers = project.ask(
        "drawn", function, f"res://{scene}", [pose["controls"] for pose in rig.poses], **options
    )
    for answer in answers:
        answer["meshes"] = {
            name: np.frombuffer(base64.b64decode(text), np.float32).reshape(-1, 3)
            for name, text in answer["meshes"].items()
        }
    return zip(rig.poses, answers, strict=True)


def parts_of(rig):
    groups = json.loads(rig.map.read_text()).get("part_groups", {}).get("groups", [])
    return {name for group in groups for each in group for name in (each["part"], *each.get("links", []))}


def check_machine(project, scene, rig, unchecked=(), **options):
    for pose, answer in drawn(project, "of_machine", scene, rig, **options):
        excused = {name: points for name, points in pose["meshes"].items() if name in unchecked}
        gap, name = worst_gap(pose, answer["meshes"] | excused)
        print(f"{gap * 1000:.4f} mm")
        assert gap < TOLERANCE, name
        assert set(answer["hidden"]) - parts_of(rig) - {"Tine"} == set(pose["hidden"])


@pytest.mark.parametrize("name", MACHINES + SCENES)
def test_a_machine(project, expected, name):
    check_machine(project, f"some rigs/é/{name}.tscn", expected[name])


@pytest.mark.parametrize("name", MACHINES + SCENES)
def test_a_fleet(project, expected, name):
    rig = expected[name]
    for pose, answer in drawn(project, "of_fleet", f"some rigs/é/{name}.fleet.tscn", rig):
        shown = {key: points for key, points in answer["meshes"].items() if key not in answer["hidden"]}
        assert pose["meshes"].keys() - shown.keys() - parts_of(rig) - {"Tine"} == set(pose["hidden"])
        gap, worst = worst_gap({"meshes": {key: pose["meshes"][key] for key in shown}}, shown)
        assert gap < TOLERANCE, worst


@pytest.mark.parametrize("name", PLAIN_SCENES)
def test_a_mesh_from_blenders_own_exporter(project, expected, name):
    unapplied = ["Drum"]  # by default that exporter leaves its modifiers out
    check_machine(project, f"plain/{name}.tscn", expected[name], unapplied)


def test_such_a_mesh_is_refused_if_it_could_not_bend(expected, rigc, tmp_path):
    rig = expected["bendy"]
    errors = rigc("build", rig.map, rig.plain_mesh, "--for", "godot", "-o", tmp_path, status=1).stderr
    assert 'the B-Bone "hose" has no joints for its segments' in errors
