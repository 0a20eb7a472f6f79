"""From a .blend file to a running program, outside the checkout, with only an installed rigc."""

import base64
import json
import os
import re
import runpy
import shutil
from pathlib import Path

import pytest
from harness import run

TEMPLATE = Path(__file__).parent / "project"
AT_30_DEGREES, AT_60_DEGREES = "-1.000 1.732\n", "-1.732 1.000\n"


@pytest.fixture(scope="module")
def blend(blends):
    return blends[0]


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(TEMPLATE, tmp_path / "my project")


def export(prefix, blend, project):
    """The map's file is not named after its asset."""
    run(prefix / "bin/rigc", "export", blend, "-o", "model.json", cwd=project)


def double_the_swing(project):
    rig = json.loads((project / "model.json").read_text().replace("radians(v)", "radians(2*v)"))
    del rig["test_poses"]
    (project / "model.json").write_text(json.dumps(rig))


def check_rebuilding(project, program, build):
    build()
    assert run(program).stdout == AT_30_DEGREES

    linked = program.stat().st_mtime_ns
    (project / "model.json").touch()
    build()
    assert program.stat().st_mtime_ns == linked

    next(project.rglob("gate.c")).unlink()
    build()
    assert run(program).stdout == AT_30_DEGREES

    double_the_swing(project)
    build()
    assert run(program).stdout == AT_60_DEGREES

    (project / "model.json").write_text("{")
    assert "model.json" in (failure := build(status=None)).stdout + failure.stderr
    assert failure.returncode != 0


@pytest.mark.parametrize("generator", ["Unix Makefiles", "Ninja"])
def test_cmake(from_tarball, blend, project, generator):
    export(from_tarball, blend, project)
    run("cmake", "-G", generator, "-B", "my build", f"-DCMAKE_PREFIX_PATH={from_tarball}", cwd=project)
    build = project / "my build"
    check_rebuilding(project, build / "app", lambda **options: run("cmake", "--build", build, **options))


def test_cmake_cross_compiles_in_float(from_tarball, blend, project):
    export(from_tarball, blend, project)
    target = ["-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64"]
    compiler = ["-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc", "-DCMAKE_C_FLAGS=-DRIG_FLOAT -static"]
    run(
        "cmake", "-B", "build", f"-Drigc_DIR={from_tarball}/share/cmake/rigc", *target, *compiler, cwd=project
    )
    run("cmake", "--build", "build", cwd=project)
    assert run("qemu-aarch64", project / "build/app").stdout == AT_30_DEGREES


def test_cmake_makes_a_library_of_two_rigs_for_a_cxx_project(from_tarball, blend, project):
    export(from_tarball, blend, project)
    (project / "post.json").write_text('{"format_version": 1, "bones": [{"name": "post"}]}')
    (project / "main.cpp").write_text('#include "post.h"\n#include "main.c"\n')
    (project / "CMakeLists.txt").write_text(
        """cmake_minimum_required(VERSION 3.13)
        project(gate CXX)
        find_package(rigc 0.1 REQUIRED)
        rigc_add_rig(rigs model.json TUNE size)
        rigc_add_rig(rigs post.json)
        add_executable(app main.cpp)
        target_link_libraries(app rigs)
        """
    )
    run("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={from_tarball}", cwd=project)
    run("cmake", "--build", "build", cwd=project)
    assert run(project / "build/app").stdout == AT_30_DEGREES


@pytest.mark.parametrize("tool", ["make", "cmake"])
def test_a_build_follows_the_blend(from_tarball, blends, project, tool):
    for name in ("Makefile", "CMakeLists.txt"):
        (project / name).write_text((project / name).read_text().replace("model.json", "gate.blend"))
    shutil.copy(blends[0], project / "gate.blend")
    if tool == "cmake":
        run("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={from_tarball}", cwd=project)
    command, program = (
        (["make"], project / "app")
        if tool == "make"
        else (["cmake", "--build", "build"], project / "build/app")
    )

    def build(status=0, **env):
        env["PKG_CONFIG_PATH"] = from_tarball / "lib/pkgconfig"
        result = run(*command, cwd=project, env=env, status=status)
        return result.stdout + result.stderr

    build()
    (project / "gate.blend").touch()
    build(BLENDER="none")
    assert run(program).stdout == AT_30_DEGREES
    shutil.copy(blends[1], project / "gate.blend")
    assert "out of date" in build(status=2, BLENDER="none")
    build()
    assert run(program).stdout == AT_60_DEGREES


def write_post(path, bone="post"):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"format_version": 1, "asset": "post", "bones": [{"name": bone}]}))


def configure(prefix, project, lines, **options):
    (project / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.19)\nproject(post C)\n{lines}\n"
    )
    return run("cmake", "-B", "build", f"-Drigc_DIR={prefix}/share/cmake/rigc", cwd=project, **options)


def test_two_maps_of_one_asset_stop_the_build(from_tarball, project):
    write_post(project / "a.json")
    write_post(project / "it's.json", bone="pole")
    env = {"PKG_CONFIG_PATH": from_tarball / "lib/pkgconfig"}
    for _ in range(2):
        errors = run("make", "RIGC_MAPS=a.json it's.json", cwd=project, env=env, status=2).stderr
        assert "a.json and it's.json both hold" in errors
    lines = "find_package(rigc REQUIRED)\nrigc_add_rig(rigs a.json)\nrigc_add_rig(rigs it's.json)"
    assert "both hold" in configure(from_tarball, project, lines, status=1).stderr


def test_cmake_honours_both_ends_of_a_version_range(from_tarball, project):
    version = run(from_tarball / "bin/rigc", "--version").stdout.split()[1]
    for wanted, status in ((f"0.0.1...{version}", 0), (f"0.0.1...<{version}", 1), ("0.0.1...0.0.2", 1)):
        configure(from_tarball, project, f"find_package(rigc {wanted} REQUIRED)", status=status)


def test_cmake_works_in_folders_with_brackets(from_tarball, tmp_path):
    prefix, project = shutil.copytree(from_tarball, tmp_path / "prefix [1]"), tmp_path / "rigs [1]"
    write_post(project / "post.json")
    configure(prefix, project, "find_package(rigc REQUIRED)\nrigc_add_rig(rigs post.json)")
    run("cmake", "--build", "build", cwd=project)
    assert list(project.rglob("rigc_*.c.o"))
    (project / "post.pose3.json").write_text('{"Groups": [[{"Id": "lamp"}]]}')
    run("cmake", "--build", "build", cwd=project)
    assert '"lamp"' in next(project.rglob("post.c")).read_text()


def test_make_fragment(from_git, blend, project):
    export(from_git, blend, project)
    env = {"PKG_CONFIG_PATH": from_git / "lib/pkgconfig"}
    check_rebuilding(project, project / "app", lambda **options: run("make", cwd=project, env=env, **options))


def test_pkg_config_flags_in_both_precisions(from_git, blend, project):
    export(from_git, blend, project)
    (project / "Makefile").write_text(
        "app:\n"
        "\t$(shell pkg-config --variable=rigc rigc) gen model.json -o .\n"
        "\t$(CC) $(CPPFLAGS) main.c gate.c $(shell pkg-config --cflags --libs rigc) -o $@\n"
    )
    for flags in ("", "-DRIG_FLOAT"):
        run(
            "make",
            "-B",
            f"CPPFLAGS={flags}",
            cwd=project,
            env={"PKG_CONFIG_PATH": from_git / "lib/pkgconfig"},
        )
        assert run(project / "app").stdout == AT_30_DEGREES


def test_installed_tool_finds_its_runtime(from_git, blend, project):
    assert "ACRES_RIG_SELFTEST gate PASS" in run(from_git / "bin/rigc", "verify", blend, cwd=project).stdout


def test_installed_tool_finds_its_viewer(from_git, blend, project):
    run(from_git / "bin/rigc", "preview", blend, "-o", "page.html", cwd=project)
    page = (project / "page.html").read_text(encoding="utf-8")
    files = dict(re.findall(r'data-file="([^"]+)">([^<]*)<', page))
    assert b"open_deg" in base64.b64decode(files["rig.wasm"]) and files["three/build/three.core.js"]


@pytest.mark.parametrize("origin", ["from_tarball", "from_git"])
def test_installed_tool_builds_for_the_web(origin, request, blend, project):
    prefix = request.getfixturevalue(origin)
    run(prefix / "bin/rigc", "build", blend, "--for", "web", "-o", "gate", cwd=project)
    assert '"open_deg"' in (project / "gate/index.d.ts").read_text(encoding="utf-8")
    assert b"open_deg" in (project / "gate/rig.wasm").read_bytes()
    assert (project / "gate/machine.js").exists()


@pytest.mark.parametrize("origin", ["from_tarball", "from_git"])
def test_installed_tool_builds_for_godot(origin, request, blend, project):
    tool = request.getfixturevalue(origin) / "bin/rigc"
    run(tool, "build", blend, "--for", "godot", "-o", "rigs", cwd=project, env={"CFLAGS": "-O0"})
    (project / "project.godot").write_text("config_version=5\n")
    (project / ".godot").mkdir()
    (project / ".godot/extension_list.cfg").write_text("res://rigs/gate.rigc/rig.gdextension\n")
    godot = [os.environ.get("GODOT", "godot"), "--headless", "--no-header", "--path", project]
    run(*godot, "--import")
    assert run(*godot, "--quit-after", 10, "--script", "main.gd").stdout == AT_30_DEGREES


@pytest.mark.parametrize("origin", ["from_tarball", "from_git"])
def test_installed_tool_builds_for_python(origin, request, blend, project):
    tool = request.getfixturevalue(origin) / "bin/rigc"
    run(tool, "build", blend, "--for", "python", "-o", "package", cwd=project, env={"CFLAGS": "-O0"})
    gate = runpy.run_path(str(project / "package/gate/__init__.py"))
    assert gate["matrices"](open_deg=30)[0, :2, 1] == pytest.approx([-0.5, 0.866], abs=1e-3)
