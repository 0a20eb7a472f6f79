"""The exporter on saved files, through `rigc export` and through the add-on."""

import json
import re
from pathlib import Path

import harness
import pytest

SCRIPTS = Path(__file__).parent / "exporter"
SELF_TEST = """
#include "my_arm.h"
int main(void) {
    static rig_real scratch[RIG_SELFTEST_SCRATCH(MY_ARM_BONE_COUNT)];
    static const rig_poses *const list[] = {&my_arm_test_poses, 0};
    return !rig_selftest_all(list, scratch, sizeof scratch / sizeof *scratch, 0, 0);
}
"""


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
    expected = (files / "plain.json").read_bytes()
    if addon["major version"] == 4:  # without a window it calls every file changed, so the map has no source
        expected = re.sub(rb',\s*"source": "\d+-\w+"', b"", expected)
    assert (files / "addon.json").read_bytes() == expected


def test_addon_adds_a_menu_entry_and_cleans_up(addon):
    assert any("rigc_exporter" in module for module in addon["menu"])
    assert not addon["panel remains"]


def test_panel_lists_controls_and_problems(addon):
    assert "angle\n-1 to 1" in addon["plain panel"] and "Bones: 2" in addon["plain panel"]
    assert "angle" not in addon["unsupported unchecked"]
    assert "angle" in addon["unsupported panel"]
    assert 'bone "base", constraint "Shrinkwrap"' in addon["unsupported panel"]


def test_addon_reports_failures(addon):
    assert "Shrinkwrap" in addon["unsupported export"]
    assert "cannot write the map" in addon["no folder"]


def test_addon_has_the_tools_version(root, rigc):
    version = rigc("--version").stdout.split()[1]
    assert f'\nversion = "{version}"' in (root / "gen/blender/blender_manifest.toml").read_text()
    assert f'"version": ({version.replace(".", ", ")})' in (root / "gen/blender/__init__.py").read_text()


def test_addon_witnesses_and_leaves_out(addon):
    assert 'object "cover"' in addon["covered"] and addon["uncovered"] == "{'FINISHED'}"


def test_addon_gives_c_that_passes_its_self_test(files, addon, cc, run):
    assert "Wrote my arm_c, within 0.0" in addon["generated"] and "angle\n-1 to 1" in addon["generated"]
    (files / "main.c").write_text(SELF_TEST)
    cc("-I", files / "my arm_c", *(files / "my arm_c").glob("*.c"), files / "main.c", "-o", files / "main")
    run(files / "main")


def test_addon_shows_the_compilers_refusal_and_selects_the_bone(files, addon):
    assert (
        "Nothing was generated" in addon["refused"]
        and 'bone "base", constraint "Shrinkwrap"' in addon["refused"]
    )
    assert addon["selected"] == "base"
    assert not (files / "unsupported_c").exists()


def test_addon_loses_no_work(files, addon):
    assert "no rig map" in addon["no map"] and (files / "notes.json").read_text() == "{}"
    assert '"controls" was edited' in addon["edited"] and addon["forced"] == "{'FINISHED'}"
    assert '"min": -9' in (files / "edited.json.bak").read_text()


def test_the_last_line_leaves_parts_out_and_the_map_remembers(files, rigc, run, tmp_path):
    rig_map = tmp_path / "covered.json"
    arguments = ("export", files / "covered.blend", "-o", rig_map)
    messages = rigc(*arguments, status=1).stderr.splitlines()
    assert sum("error:" in line for line in messages) == 1 and not rig_map.exists()
    run("bash", "-c", f'"$@" {messages[-1]}', "bash", harness.RIGC, *arguments)
    written = rig_map.read_bytes()
    assert {each["name"] for each in json.loads(written)["left_out"]} == {
        "cover",
        "it's a $cover",
        "-x",
        "two\nlines",
    }
    assert "it's a $cover" in rigc("info", rig_map).stdout

    assert 'reusing its options: --leave-out "-x"' in rigc(*arguments).stderr
    rigc(*arguments, "--fresh", status=1)
    assert rig_map.read_bytes() == written
    assert "Hook" in rigc("verify", files / "covered.blend", status=1).stderr


def test_scenery_that_only_the_compiler_refuses_is_left_out(files, rigc, tmp_path):
    rig_map = tmp_path / "crane.json"
    messages = rigc("export", files / "odd_scenery.blend", "-o", rig_map, "--poses", 12).stderr
    written = json.loads(rig_map.read_text())
    assert {each["name"] for each in written["left_out"]} == {'tram: "7"', "needle", "fan"}
    assert {"jib", "cloud"} <= {each["name"] for each in written["bones"]}
    assert r'warning: object "tram: \"7\"": left out as scenery: dependency cycle' in messages
    assert not rigc("check", rig_map).stderr


@pytest.mark.parametrize("command", ["export", "verify"])
def test_parts_that_only_the_compiler_refuses_get_a_way_out(files, rigc, tmp_path, command):
    arguments = (command, files / "odd_parts.blend", "--poses", 12)
    arguments += ("-o", tmp_path / "crane.json") if command == "export" else ()
    messages = rigc(*arguments, status=1).stderr.splitlines()
    assert ['"trolley"' in line for line in messages if "error:" in line] == [True]
    assert messages[-1] == "--leave-out trolley --leave-out needle"
    rigc(*arguments, *messages[-1].split())


def test_addon_hears_the_compiler(addon):
    assert addon["odd_scenery export"] == "{'FINISHED'}" and '"fan"' in addon["odd_scenery panel"]
    assert "dependency cycle" in addon["odd_parts export"] and "trolley" in addon["odd_parts panel"]


def test_a_new_export_keeps_edits_and_tells_what_changed(files, rigc, tmp_path):
    path = tmp_path / "crane.json"
    rigc("export", files / "first_draft.blend", "-o", path, "--poses", 8, "--asset", "crane")
    rig_map = json.loads(path.read_text())
    again = ("export", files / "second_draft.blend", "-o", path)

    slew = next(each for each in rig_map["controls"] if each["name"] == "slew")
    slew["max"] = 5
    path.write_text(json.dumps(rig_map))
    messages = rigc(*again, status=1).stderr
    assert '"slew" from -1 to 5, to -2 to 2' in messages and "put it in the .blend" in messages
    assert json.loads(path.read_text()) == rig_map

    del slew["max"]
    rig_map |= {"$schema": "rig-map.schema.json", "comment": "Measured on site"}
    path.write_text(json.dumps(rig_map, indent=7, sort_keys=True), encoding="utf-16")
    messages = rigc(*again).stderr
    assert 'adds the socket "hook"' in messages and '"slew" from -1 to 1, to -2 to 2' in messages
    new = json.loads(path.read_text())
    assert (new["asset"], len(new["test_poses"]), new["$schema"]) == ("crane", 8, "rig-map.schema.json")
    assert new["comment"] == "Measured on site"
    assert [each.name for each in tmp_path.iterdir()] == ["crane.json"]
