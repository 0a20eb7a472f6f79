"""The tool for Windows does what the one for Linux does."""

import json
import shutil
import sys

import pytest
from harness import ROOT, run

MAP = {"format_version": 2, "export": {}, "asset": "post", "bones": [{"name": "post"}]}


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "мои 門"
    folder.mkdir()
    (folder / "ворота 1.blend").write_bytes(b"BLENDER-v304")
    (folder / "exported.json").write_text(json.dumps(MAP))
    return folder


@pytest.fixture
def export(exe, stand_in, project):
    def run_export(*words, status=0, **env):
        defaults = {"BLENDER": windows_path(stand_in)}
        command = [exe, "export", "ворота 1.blend", "-o", "maps\\ü.json", *words]
        errors = run(*command, status=status, env=defaults | env, cwd=project).stderr
        assert not list(exe.parent.glob("drive_c/users/*/**/Temp/rigc-*"))
        assert (project / "maps/ü.json").exists() == (status == 0)
        return errors

    return run_export


def words_given(project):
    return (project / "words.txt").read_text(encoding="utf-8").split("\0")


def test_it_passes_the_command_line_suite(exe):
    run(
        sys.executable, "-m", "pytest", "-m", "not posix", ROOT / "tests/cli", env={"RIGC": exe}, timeout=1200
    )


def test_it_writes_the_same_bytes(exe, rigc, project):
    maps = [*ROOT.glob("rigs/*.json"), *ROOT.glob("tests/compat/format1/*.json")]
    rigc("gen", *maps, "-o", project / "linux", "--with-runtime")
    run(exe, "gen", *map(windows_path, maps), "-o", windows_path(project / "windows"), "--with-runtime")
    run("diff", "-rq", project / "linux", project / "windows")


def test_the_deepest_nesting_fits_the_stack(exe):
    assert run(exe, "expr", "(" * 990 + "1" + ")" * 990).stdout == "1\n"


def test_words_reach_blender_as_they_were_given(export, project):
    names = ['say "hi"', "end\\", '\\\\"a b', "%PATH% & echo", "車輪"]
    assert export(*(f"--control={name}" for name in names)).startswith("note: дверь\n")
    assert words_given(project)[-6:-1] == [f"--control={name}" for name in names]
    assert windows_path(project) + "/ворота 1.blend" in words_given(project)


def test_a_batch_file_gets_only_words_that_stay_text(export, stand_in, project):
    (project / "my blender.cmd").write_text(f"@{windows_path(stand_in)} %*\r\n")
    blender = windows_path(project / "my blender.cmd")
    assert "cannot be started" in export("--control=%PATH%", status=1, BLENDER=blender)
    export("--control=a & b", "--timeout=60", BLENDER=blender)
    assert "--control=a & b" in words_given(project)


@pytest.mark.parametrize(("act", "message"), [("crash", "crashed (exception 0xC0000005)"), ("hang", "hangs")])
def test_a_failing_blender(export, act, message):
    assert message in export("--timeout", 2 if act == "hang" else 60, status=1, ACT=act)


def test_the_newest_installed_blender_is_found(export, exe, stand_in, project):
    shutil.copy(stand_in, project)  # one in the current folder must not run
    assert "was not found" in export(status=1, BLENDER="")
    installed = exe.parent / "drive_c/Program Files/Blender Foundation"
    for version in ("4.3", "5.2", "5.10"):
        (installed / f"Blender {version}").mkdir(parents=True)
        shutil.copy(stand_in, installed / f"Blender {version}")
    export(BLENDER="")
    assert "Blender 5.10" in words_given(project)[0]


def test_it_clears_up_after_a_killed_run(exe, project):
    (project / ".rigc-999996-0.tmp").touch()
    run(exe, "gen", "exported.json", "-o", ".", cwd=project)
    assert not list(project.glob(".rigc-*"))
