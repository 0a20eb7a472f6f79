"""Links by name for real: Blender exports glTF, an engine imports it, and a link poses what it made."""

import json
import math
import os
import shutil
from pathlib import Path

import harness
import pytest
from engine import program

FOLDER = Path(__file__).parent / "engine"
POSE = {
    "steering_deg": 27.3,
    "axle_oscillation_deg": -5.1,
    "wheel_spin_FL": 77,
    "wheel_spin_RR": -200,
    "rear_hitch_lift_deg": 24.5,
    "pto_spin_deg": 33,
    "door_L_deg": 50,
    "hood_deg": 21,
}


def to_gltf(point):
    x, y, z = point
    return x, z, -y


@pytest.fixture(scope="module")
def in_three(root, rigc, run, tmp_path_factory):
    """Builds the rig with the commands of docs/engines.md, and runs a script on it."""
    modules = tmp_path_factory.mktemp("three")
    for name in "package.json", "package-lock.json":
        shutil.copy(root / "gen/viewer" / name, modules)
    run("npm", "ci", "--ignore-scripts", "--no-audit", "--prefer-offline", cwd=modules)

    def pose(script, rig_map, glb, controls, status=0):
        folder, asset = glb.with_name("rig"), rig_map.stem
        rigc("gen", rig_map, "-o", folder, "--with-runtime")
        flags = f"-O2 --target=wasm32 -ffreestanding -nostdlib -Wl,--no-entry -DRIG_FLOAT -DASSET={asset}"
        sources = [root / "examples/three/rig.c", folder / f"{asset}.c", *folder.glob("rigc_*.c")]
        run("clang", *flags.split(), "-I", folder, "-include", f"{asset}.h", *sources, "-o", folder / "wasm")
        files = modules / "node_modules", glb, folder / "wasm"
        return run("node", FOLDER / script, *files, json.dumps(controls), status=status)

    return pose


def save_parts(folder, unit):
    harness.run_blender(FOLDER / "renamed_parts.py", folder, unit)
    harness.run_rigc("export", folder / "parts.blend", "-o", folder / "parts.json", "--poses", 4)
    return folder / "parts.json", folder / "parts.glb", json.loads((folder / "pose.json").read_text())


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    return save_parts(tmp_path_factory.mktemp("parts"), 1)


def assert_corners(found, pose):
    assert found.keys() == pose["corners"].keys()
    assert max(math.dist(found[size], corner) for size, corner in pose["corners"].items()) < 1e-4


def test_three_js_s_renamed_nodes_are_where_blender_has_them(parts, in_three):
    rig_map, glb, pose = parts
    assert_corners(json.loads(in_three("nodes_in_three.mjs", rig_map, glb, pose["controls"]).stdout), pose)


def test_a_scene_in_centimetres_is_refused_for_its_size(in_three, tmp_path):
    rig_map, glb, _ = save_parts(tmp_path, 0.01)
    assert "100 times the size" in in_three("nodes_in_three.mjs", rig_map, glb, {}, status=1).stderr


def carried(point, local):
    x, y, z, w, *_ = local
    point = [each * scale for each, scale in zip(point, local[7:], strict=True)]

    def cross(v):
        return y * v[2] - z * v[1], z * v[0] - x * v[2], x * v[1] - y * v[0]

    terms = zip(point, cross(point), cross(cross(point)), local[4:7], strict=True)
    return [own + 2 * (w * once + twice) + shift for own, once, twice, shift in terms]


def test_godot_s_renamed_nodes_are_where_blender_has_them(parts, run, tmp_path):
    rig_map, glb, pose = parts
    for file in glb, FOLDER / "list_joints.gd":
        shutil.copy(file, tmp_path)
    (tmp_path / "project.godot").write_text("config_version=5\n")
    godot = os.environ.get("GODOT", "godot"), "--headless", "--path", tmp_path
    run(*godot, "--import")
    run(*godot, "--script", "list_joints.gd", timeout=120)
    joints = json.loads((tmp_path / "joints.json").read_text())
    assert "front_wheel" not in [joint["name"] for joint in joints]

    lines = "".join(
        " ".join(map(str, [each["parent"], *each["local"], each["name"]])) + "\n" for each in joints
    )
    values = [pose["controls"][each["name"]] for each in json.loads(rig_map.read_text())["controls"]]
    posed = run(program.build("link_nodes", rig_map), *values, input=lines).stdout.splitlines()
    found = {}
    for index, joint in enumerate(joints):
        point, at = [joint.get("corner", 0)] * 3, index
        while at >= 0:
            point, at = carried(point, list(map(float, posed[at].split()))), joints[at]["parent"]
        if "corner" in joint:
            found[str(round(20 * joint["corner"]))] = point
    assert_corners(found, pose)


def test_skinned_vertices_are_where_blender_has_them(root, blender, in_three, tmp_path):
    blender(FOLDER / "skinned_tractor.py", json.dumps(POSE), tmp_path)
    files = root / "rigs/maxxum_150.json", tmp_path / "tractor.glb"
    skinned = json.loads(in_three("skin_in_three.mjs", *files, POSE).stdout)

    expected = {
        (vertex["bone"], to_gltf(vertex["rest"])): to_gltf(vertex["posed"])
        for vertex in json.loads((tmp_path / "vertices.json").read_text())
    }
    errors = [
        math.dist(vertex["posed"], expected[vertex["bone"], tuple(vertex["rest"])]) for vertex in skinned
    ]
    moved = {vertex["bone"] for vertex in skinned if math.dist(vertex["rest"], vertex["posed"]) > 0.01}
    print(f"{len(errors)} vertices, {len(moved)} bones moved, worst {max(errors) * 1000:.4f} mm")
    assert len(moved) >= 20
    assert all(error < 1e-4 for error in errors)
