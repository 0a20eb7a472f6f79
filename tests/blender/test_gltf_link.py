"""The glTF convention for real: Blender exports the tractor, a link poses it, and three.js skins it."""

import json
import math
import shutil
from pathlib import Path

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


def test_skinned_vertices_are_where_blender_has_them(root, blender, rigc, run, tmp_path):
    blender(FOLDER / "skinned_tractor.py", json.dumps(POSE), tmp_path)

    # the commands of docs/engines.md
    rigc("gen", root / "rigs/maxxum_150.json", "-o", tmp_path / "rig", "--with-runtime")
    flags = [
        "--target=wasm32",
        "-ffreestanding",
        "-nostdlib",
        "-Wl,--no-entry",
        "-DRIG_FLOAT",
        f"-I{tmp_path}/rig",
    ]
    asset = ["-DASSET=maxxum_150", "-include", "maxxum_150.h", tmp_path / "rig/maxxum_150.c"]
    sources = [root / "examples/three/rig.c", *tmp_path.glob("rig/rigc_*.c")]
    run("clang", "-O2", *flags, *asset, *sources, "-o", tmp_path / "rig.wasm")

    for name in "package.json", "package-lock.json":
        shutil.copy(root / "gen/viewer" / name, tmp_path)
    run("npm", "ci", "--ignore-scripts", "--no-audit", "--prefer-offline", cwd=tmp_path)
    files = [tmp_path / name for name in ("node_modules", "tractor.glb", "rig.wasm")]
    skinned = json.loads(run("node", FOLDER / "skin_in_three.mjs", *files, json.dumps(POSE)).stdout)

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
