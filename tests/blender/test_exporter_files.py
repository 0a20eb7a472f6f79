"""The exporter on saved files, through `rigc export` and through the add-on."""

import json
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parent / "exporter"


@pytest.fixture(scope="module")
def files(blender, tmp_path_factory):
    folder = tmp_path_factory.mktemp("blend files")
    blender(SCRIPTS / "build_files.py", folder)
    return folder


@pytest.fixture(scope="module")
def exported(files, rigc):
    """The plain file's bytes before the export, and the export's messages."""
    before = (files / "plain.blend").read_bytes()
    return before, rigc("export", files / "plain.blend", "-o", files / "plain.json", "--poses", 10).stderr


@pytest.fixture(scope="module")
def addon(files, root, run, blender):
    """What use_addon.py saw."""
    run("make", "-C", root, "addon")
    home = files / "home"
    settings = {
        name: home / name
        for name in ("BLENDER_USER_SCRIPTS", "BLENDER_USER_CONFIG", "BLENDER_USER_EXTENSIONS")
    }
    for folder in settings.values():
        folder.mkdir(parents=True)
    blender(SCRIPTS / "use_addon.py", root / "build/rigc_exporter.zip", files, env=settings)
    return json.loads((files / "seen.json").read_text())


def test_export_prints_its_controls_and_leaves_no_trace(files, exported, root):
    before, messages = exported
    assert 'plain.blend: note: control "angle": -1 to 1' in messages
    assert (files / "plain.blend").read_bytes() == before
    assert not (root / "gen/blender/__pycache__").exists()


def test_embedded_scripts_run_only_when_trusted(files, rigc):
    arguments = ("export", files / "scripted.blend", "-o", files / "scripted.json")
    messages = rigc(*arguments, status=1).stderr
    assert 'bone "base", location[0], driver: dead driver' in messages and "--trust-scripts" in messages
    assert not (files / "scripted.blend.ran").exists() and not (files / "scripted.json").exists()

    rigc(*arguments, "--trust-scripts")
    assert (files / "scripted.blend.ran").exists()
    assert "PASS" in rigc("check", files / "scripted.json").stdout


def test_addon_writes_the_same_map_as_the_command(files, exported, addon):
    assert addon["plain export"] == "{'FINISHED'}"
    assert (files / "addon.json").read_bytes() == (files / "plain.json").read_bytes()


def test_addon_adds_a_menu_entry_and_cleans_up(addon):
    assert any("rigc_exporter" in module for module in addon["menu"])
    assert not addon["panel remains"]


def test_panel_lists_controls_and_problems(addon):
    assert "angle\n-1 to 1" in addon["plain panel"] and "Bones: 2" in addon["plain panel"]
    assert "angle" not in addon["unsupported unchecked"]
    assert "angle" in addon["unsupported panel"]
    assert 'bone "base", constraint "Floor"' in addon["unsupported panel"]


def test_addon_reports_failures(addon):
    assert "FLOOR" in addon["unsupported export"]
    assert "cannot write the map" in addon["no folder"]


def test_addon_has_the_tools_version(root, rigc):
    version = rigc("--version").stdout.split()[1]
    assert f'\nversion = "{version}"' in (root / "gen/blender/blender_manifest.toml").read_text()
    assert f'"version": ({version.replace(".", ", ")})' in (root / "gen/blender/__init__.py").read_text()
