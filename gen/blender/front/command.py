"""The exporter's side of `rigc export`. Blender prints much else, so lines for rigc start with RIGC-."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

import bpy

from ..export import Options, open_rig
from ..support.jsontext import map_text
from ..support.report import RefusalError, Report
from .preview_mesh import write_glb


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="headless.py", allow_abbrev=False)
    parser.add_argument("--output", required=True)
    parser.add_argument("--source", default=bpy.data.filepath, help="the file's name in messages")
    parser.add_argument("--asset")
    parser.add_argument("--armature")
    parser.add_argument("--poses", type=int, default=Options.poses)
    parser.add_argument("--seed", type=int, default=Options.seed)
    parser.add_argument("--control", action="append", default=[])
    parser.add_argument("--glb")
    parser.add_argument("--replacing", help="the map that the output will replace")
    parser.add_argument(
        "--trust-scripts", action="store_true", help="Blender's --enable-autoexec does the work"
    )
    parser.add_argument("--progress", action="store_true")

    # Joined to its option, a value may start with a dash.
    words = iter(arguments)
    flags = ("--trust-scripts", "--progress")
    return parser.parse_args(
        [word if word in flags or "=" in word else f"{word}={next(words, '')}" for word in words]
    )


def _say(line: str) -> None:
    """On a line of its own, whatever Blender left unfinished, and in UTF-8 whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(("\nRIGC-" + line.replace("\n", "\\n") + "\n").encode(errors="surrogateescape"))
    sys.stdout.buffer.flush()


def _check_version(report: Report) -> None:
    saved, running = (".".join(map(str, version[:2])) for version in (bpy.data.version, bpy.app.version))
    if tuple(bpy.data.version[:2]) > bpy.app.version[:2]:
        report.warning(
            f"Blender {running}",
            f"it may be too old for this file, which was saved by {saved}: the rig is exported as {running} "
            "reads and poses it; set BLENDER to a newer one to be sure",
        )


def _export(given: argparse.Namespace, report: Report) -> None:
    def progress(done: int, total: int) -> None:
        if given.progress:
            _say(f"PROGRESS {done} {total}")

    _check_version(report)
    options = Options(given.asset, given.armature, max(given.poses, 0), given.seed, tuple(given.control))
    with open_rig(options, report) as rig:
        rig_map = rig.map_with_poses(options, report, progress)
    try:
        Path(given.output).write_bytes(map_text(rig_map).encode(errors="replace"))
    except OSError as error:
        report.error("output", f"cannot write the map: {error.strerror}")
        return
    if given.glb:
        armature = rig.layout.space.armature
        write_glb(given.glb, rig_map, armature.object if armature else None)


def main(arguments: list[str]) -> None:
    given, report = _parse(arguments), Report()
    with suppress(RefusalError):  # the report holds the reasons
        _export(given, report)
    for message in report.messages:
        _say(f"MESSAGE {given.source}: {message}")
    _say("DONE failed" if report.errors else "DONE ok")
    if report.errors:
        sys.exit(1)
