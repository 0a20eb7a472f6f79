"""The sample machines' scripts run in this Blender, and give rigs that pass the checks in their maps."""

import shutil

import pytest


@pytest.mark.parametrize("machine", ["boom_sprayer", "excavator", "maxxum_150", "polaris", "square_baler"])
def test_a_machine_exports_over_its_map(machine, root, blender, rigc, tmp_path):
    blend, rig_map = tmp_path / f"{machine}.blend", shutil.copy(root / f"rigs/{machine}.json", tmp_path)
    blender(root / f"rigs/blender/{machine}.py", blend)
    assert "warning" not in rigc("export", blend, "-o", rig_map, "--poses", 8).stderr
    assert "  checks: " in rigc("check", rig_map).stdout
