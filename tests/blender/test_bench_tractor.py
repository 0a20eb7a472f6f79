"""The benchmark's committed map is what Blender gives today."""

import json


def outline(path):
    rig = json.loads(path.read_text(encoding="utf-8"))
    return [control["name"] for control in rig["controls"]], sorted(bone["name"] for bone in rig["bones"])


def test_a_fresh_export_has_the_same_controls_and_bones(root, blender, rigc, tmp_path):
    blend, fresh = tmp_path / "bench_tractor.blend", tmp_path / "bench_tractor.json"
    blender(root / "tests/bench/bench_tractor.py", blend)
    rigc("export", blend, "-o", fresh)
    assert outline(fresh) == outline(root / "tests/bench/bench_tractor.json")
    assert "bench_tractor PASS" in rigc("check", fresh).stdout
