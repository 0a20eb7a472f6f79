"""The built folder in the editor, in an exported game, and when it is built again or its library is lost."""

import json
import os
import re
import shlex
import shutil

import pytest
from engine import Project, complaints, export_template
from test_vertices import check_machine

YARD = """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://moved/outfitted.tscn" id="1"]
[node name="Yard" type="Node3D"]
[node name="Loader" parent="." instance=ExtResource("1")]
[editable path="Loader"]
"""


@pytest.fixture(scope="module")
def small(expected, rigc, quick_cc, tmp_path_factory):
    """A project whose rig was built elsewhere, and moved in."""
    folder = tmp_path_factory.mktemp("small")
    rigc("build", expected["outfitted"].map, "--for", "godot", "-o", folder / "built", env=quick_cc)
    project = Project(folder / "game")
    shutil.move(folder / "built", project.folder / "moved")
    project.import_all()
    return project


def test_controls_are_live_in_the_editor_and_a_saved_scene_holds_no_mesh(small):
    settings, yard = small.folder / "project.godot", small.folder / "yard.tscn"
    plain = settings.read_text()
    settings.write_text(
        plain + '[editor_plugins]\nenabled=PackedStringArray("res://addons/probe/plugin.cfg")\n'
    )
    yard.write_text(YARD)
    result = small.godot("--editor", "--quit-after", 2000)
    settings.write_text(plain)
    assert not complaints(result)
    assert json.loads(re.search("SEEN (.*)", result.stdout)[1]) == [pytest.approx(0.5, abs=1e-4), True, []]
    assert "controls/lift = 0.5" in yard.read_text()
    assert "sub_resource" not in yard.read_text()


def test_an_exported_game_runs(small, expected, tmp_path):
    shutil.copy(export_template(), small.folder.parent / "template")
    small.godot("--export-release", "Linux", tmp_path / "game.x86_64")
    start = [*shlex.split(os.environ.get("GODOT_GAME_RUNNER", "")), tmp_path / "game.x86_64", "--headless"]
    check_machine(small, "moved/outfitted.tscn", expected["outfitted"], start=start)


@pytest.mark.parametrize("renderer", ["forward_plus", "mobile", "gl_compatibility"])
def test_a_part_fades_on_each_renderer(small, renderer):
    start = small.on_screen(renderer)
    used, blues = small.ask("rendered", "fading", "res://moved/outfitted.tscn", start=start)
    assert used == renderer
    assert blues[0] + 0.15 < blues[1] < blues[2] - 0.15


def test_building_again_keeps_godots_files_and_changes_nothing(small, expected, rigc, quick_cc):
    def files():
        return {path: path.read_bytes() for path in (small.folder / "moved").rglob("*") if path.is_file()}

    before = files()
    rigc("build", expected["outfitted"].map, "--for", "godot", "-o", small.folder / "moved", env=quick_cc)
    assert files() == before


def test_a_missing_library_is_named_and_no_setting_is_lost(small, tmp_path):
    library = next(small.folder.rglob("*.so"))
    shutil.move(library, tmp_path)
    godots_own = ["FILE_NOT_FOUND"] * 2 + ["rig.gdextension"] * 2
    errors = [*godots_own, "library in res://moved/outfitted.rigc is missing.*rigc build"]
    try:
        value, warnings = small.ask("uses", "without_library", "res://moved/outfitted.tscn", errors=errors)
    finally:
        shutil.move(tmp_path / library.name, library)
    assert value == 0.5
    assert "is missing" in warnings[0]
