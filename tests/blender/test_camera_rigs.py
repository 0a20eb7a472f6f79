"""The rigs of Blender's own Add Camera Rigs add-on, compiled with no flags."""

import json
from pathlib import Path

import pytest

BUILD = Path(__file__).parent / "exporter/build_camera_rigs.py"


@pytest.fixture(scope="module")
def files(blender, run, tmp_path_factory):
    """Blender stopped bundling the add-on in 4.2, so there the `blender` on the PATH builds the files."""
    folder = tmp_path_factory.mktemp("camera_rigs")
    blender(BUILD, folder)
    if not any(folder.iterdir()):
        run("blender", "-b", "--factory-startup", "--python-exit-code", 1, "--python", BUILD, "--", folder)
    assert any(folder.iterdir()), "neither $BLENDER nor blender has the add-on add_camera_rigs"
    return folder


@pytest.mark.parametrize("mode", ["CRANE", "2D"])
def test_the_compiled_rig_matches_blender(mode, files, rigc):
    assert f"{mode} PASS poses=200" in rigc("verify", files / f"{mode}.blend", "--seed", 1).stdout


@pytest.mark.parametrize(
    ("mode", "camera", "movers"),
    [
        ("CRANE", "Crane_Camera", ["Crane_arm.rotation_euler.x", "Crane_height.scale.y", "Aim.location.x"]),
        ("2D", "2d_Camera", ["Left_corner.location.x", "Right_corner.location.y", "rotation_shift"]),
    ],
)
def test_the_controls_move_the_camera(mode, camera, movers, files, rigc):
    rig_map = files / f"{mode}.json"
    rigc("export", files / f"{mode}.blend", "-o", rig_map, "--poses", 0)
    controls = {control["name"]: control for control in json.loads(rig_map.read_text())["controls"]}

    def camera_line(*settings):
        return next(line for line in rigc("eval", rig_map, *settings).stdout.splitlines() if camera in line)

    for name in movers:
        assert camera_line(f"{name}={controls[name].get('max', 1)}") != camera_line(), name
