"""The exporter's side of `rigc export`. Blender prints much else, so lines for rigc start with RIGC-."""

import argparse
import sys
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

import bpy

from ..export import Referee, open_rig
from ..find.size import UNITS
from ..find.space import metres_per_unit
from ..mesh.budget import Budget
from ..mesh.glb import write_mesh
from ..options import Options
from ..support.report import RefusalError, Report
from .previous import PreviousMap
from .shell import leave_out_options
from .sources import sources_json
from .version import check_version

# Blender's --enable-autoexec does the first. The last makes the referee strict.
_FLAGS = ("--trust-scripts", "--progress", "--force", "--fresh", "--decimate", "--way-out")


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="headless.py", allow_abbrev=False)
    parser.add_argument("--output", required=True)
    parser.add_argument("--replacing", type=Path, help="the map that the output will replace")
    parser.add_argument("--source", default=bpy.data.filepath, help="the file's name in messages")
    parser.add_argument("--rigc", type=Path, help="to ask what the compiler would refuse")
    parser.add_argument("--asset")
    parser.add_argument("--armature")
    parser.add_argument("--poses", type=int)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--control", action="append", dest="controls")
    parser.add_argument("--leave-out", action="append")
    parser.add_argument("--measure", action="append")
    parser.add_argument("--unit", choices=UNITS)
    parser.add_argument("--rigid-links", action="store_true", default=None)
    parser.add_argument("--mesh")
    parser.add_argument("--scenery", choices=("keep", "drop"), default="drop")
    parser.add_argument("--most-vertices", type=int, default=sys.maxsize)
    for flag in _FLAGS:
        parser.add_argument(flag, action="store_true")

    # Joined to its option, a value may start with a dash.
    words = iter(arguments)
    return parser.parse_args(
        [
            word if word in (*_FLAGS, "--rigid-links") or "=" in word else f"{word}={next(words, '')}"
            for word in words
        ]
    )


def _say(line: str) -> None:
    """On a line of its own, whatever Blender left unfinished, and in UTF-8 whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(("\nRIGC-" + line.replace("\n", "\\n") + "\n").encode(errors="surrogateescape"))
    sys.stdout.buffer.flush()


def _finish(source: str, report: Report) -> None:
    for message in report.messages:
        _say(f"MESSAGE {source}: {message}")
    if report.leave_out:
        _say(f"LINE {leave_out_options(report.leave_out)}")
    _say("DONE failed" if report.errors else "DONE ok")


def _export(given: argparse.Namespace, report: Report) -> None:
    def progress(done: int, total: int) -> None:
        if given.progress:
            _say(f"PROGRESS {done} {total}")

    check_version(given.force, report)
    previous, sources = PreviousMap(given.replacing), sources_json()
    values = {each.name: getattr(given, each.name) for each in fields(Options)}
    named: dict[str, Any] = {
        name: tuple(each) if isinstance(each, list) else each
        for name, each in values.items()
        if each is not None
    }
    options = Options(**named) if given.fresh else previous.options(named, report)
    report.refuse_on_errors()
    referee = Referee(given.rigc, is_strict=given.way_out) if given.rigc else None
    with open_rig(options, report, progress, referee) as rig:
        text = previous.successor(rig.map, options, sources, given.force, report)
        unit = metres_per_unit(rig.poser.stage.scene)
    try:
        Path(given.output).write_bytes(text.encode(errors="replace"))
    except OSError as error:
        report.error("output", f"cannot write the map: {error.strerror}")
        return
    if previous.loses_edits:
        _say("EDITED")
    if given.mesh:
        budget = Budget(given.most_vertices, given.decimate)
        write_mesh(given.mesh, rig, unit, given.scenery == "keep", budget, report)


def main(arguments: list[str]) -> None:
    given, report = _parse(arguments), Report()
    with suppress(RefusalError):  # the report holds the reasons
        _export(given, report)
    _finish(given.source, report)
    if report.errors:
        sys.exit(1)
