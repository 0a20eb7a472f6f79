"""Follows docs/tutorial.md as a reader would."""

import os
import re
import shlex
import shutil

import harness

BLOCK = re.compile(r"(?:`(?P<file>[\w.]+)`:\n\n)?```(?P<language>\w+)\n(?P<text>.*?)```", re.DOTALL)


def tools_on_path(folder):
    """Makes the words `rigc` and `blender` run the ones under test."""
    folder.mkdir()
    for name, program in (("rigc", str(harness.RIGC)), ("blender", shutil.which(harness.BLENDER))):
        (folder / name).write_text(f'#!/bin/sh\nexec {shlex.quote(program)} "$@"\n')
        (folder / name).chmod(0o755)
    return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def test_the_commands_work_as_written_and_print_what_is_shown(root, run, tmp_path):
    env = tools_on_path(tmp_path / "bin")
    printed, outputs_checked = "", 0
    for block in BLOCK.finditer((root / "docs/tutorial.md").read_text()):
        if block["language"] == "sh":
            printed = run("sh", "-ec", block["text"], cwd=tmp_path, env=env).stdout
        elif block["language"] == "text":
            assert re.search(re.escape(block["text"]).replace(re.escape("..."), ".*"), printed), printed
            outputs_checked += 1
        else:
            (tmp_path / block["file"]).write_text(block["text"])
    assert outputs_checked == 2
    assert 'data-file="mesh.glb"' in (tmp_path / "hatch.html").read_text()
