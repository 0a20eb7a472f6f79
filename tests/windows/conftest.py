"""rigc.exe, as `make windows` built it, under Wine."""

import os
import shlex
import subprocess

import harness
import pytest

BUILD = harness.ROOT / "build/windows"


@pytest.fixture(scope="session")
def exe(tmp_path_factory):
    """A script that runs it."""
    folder = tmp_path_factory.mktemp("wine")
    settings = {"WINEPREFIX": str(folder), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
    # Wine's services are started here, or they would keep a test's pipes open.
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    for command in (["wineserver", "-p"], ["wineboot", "-i"]):
        subprocess.run(command, env=os.environ | settings, check=True, **quiet)
    words = ["env", *map("=".join, settings.items()), "wine", str(BUILD / "package/bin/rigc.exe")]
    script = folder / "rigc"
    script.write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
    script.chmod(0o755)
    yield script
    harness.run("wineserver", "-k", env=settings)


@pytest.fixture(scope="session")
def stand_in(tmp_path_factory):
    path = tmp_path_factory.mktemp("stand-in") / "blender.exe"
    source = harness.ROOT / "tests/windows/stand_in.c"
    harness.run("x86_64-w64-mingw32-gcc", source, BUILD / "manifest.o", "-o", path)
    return path
