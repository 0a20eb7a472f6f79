"""The add-on's buttons that run the compiler: Generate C, and Preview."""

import json
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import bpy

from ..support.report import Message, Report, quoted
from .compiler import Job
from .findings import findings
from .previous import PreviousMap

_POLL_SECONDS = 0.1
_CONTROL = re.compile(r'control ("(?:[^"\\]|\\.)*")')


def _beside_the_file(suffix: str) -> Path:
    blend = Path(bpy.data.filepath)
    return blend.with_name(blend.stem + suffix)


def _trust() -> list[str]:
    """The file's scripts run in the export only if they run in this session."""
    allowed = bpy.context.preferences.filepaths.use_scripts_auto_execute and not bpy.app.autoexec_fail
    return ["--trust-scripts"] if allowed else []


def _show(job: Job, summary: str, rig_map: Path) -> None:
    findings.summary = "Nothing was generated" if job.has_failed else summary
    notes = [each for each in job.messages if each.severity == "note"]
    found = [(match, each) for each in notes if (match := _CONTROL.fullmatch(each.place))]
    findings.controls = [(json.loads(match[1]), each.cause) for match, each in found]
    findings.problems = [
        *(each for each in job.messages if each.severity == "error"),
        *(each for each in job.messages if each.severity == "warning"),
        *(each for each in notes if not _CONTROL.fullmatch(each.place)),
    ]
    for each in [] if job.has_failed else PreviousMap(rig_map).map.get("left_out", []):
        findings.problems.append(
            Message("note", f"object {quoted(each['name'])}", f"left out: {each['reason']}")
        )


class Runner:
    """One job at a time."""

    job: ClassVar[Job | None] = None

    @classmethod
    def start(cls, job: Job, then: Callable[[], None]) -> None:
        def tick() -> float | None:
            if cls.job is job and not job.advance():
                cls.job = None
                then()
            for window in bpy.context.window_manager.windows:
                for area in window.screen.areas:
                    area.tag_redraw()
            return _POLL_SECONDS if cls.job is job else None

        cls.job = job
        if not bpy.app.background:
            bpy.app.timers.register(tick, persistent=True)
        while bpy.app.background and tick():  # a script wants the result, and has no timers
            time.sleep(_POLL_SECONDS)

    @classmethod
    def abandon(cls) -> None:
        """Before another file is opened, or the add-on is removed."""
        job, cls.job = cls.job, None
        if job:
            job.stop()
            while job.advance():
                time.sleep(_POLL_SECONDS)


def is_saved() -> bool:
    """Without a window, Blender 4.3 calls every file changed."""
    cannot_tell = bpy.app.background and bpy.app.version[0] == 4
    return bool(bpy.data.filepath) and (cannot_tell or not bpy.data.is_dirty)


class _Button(bpy.types.Operator):
    @classmethod
    def poll(cls, _context: Any) -> bool:
        # Saving a copy is no way round this: Blender 3.4 then takes the file itself for saved.
        cls.poll_message_set("The compiler is running" if is_saved() else "Save the file first")
        return is_saved() and not Runner.job


class RIGC_OT_generate(_Button):
    """Export the rig, check it against Blender's poses, and write its C beside the .blend"""

    bl_idname = "rigc.generate"
    bl_label = "Generate C"

    def execute(self, _context: Any) -> set[str]:
        rig_map, folder = _beside_the_file(".json"), _beside_the_file("_c")

        def show() -> None:
            gap = re.search(r"max_position_error_mm=(\S+)", job.results)
            _show(job, f"Wrote {folder.name}, within {gap and gap[1]} mm of Blender's poses", rig_map)

        job = Job(
            ("Exporting", ["export", bpy.data.filepath, f"--output={rig_map}", *_trust()]),
            ("Checking", ["check", str(rig_map)]),
            ("Generating C", ["gen", str(rig_map), f"--output={folder}", "--with-runtime"]),
        )
        Runner.start(job, show)
        return {"FINISHED"}


class RIGC_OT_preview(_Button):
    """Open a web page in which the generated C moves the machine. Needs clang, and npm the first time"""

    bl_idname = "rigc.preview"
    bl_label = "Preview"

    def execute(self, _context: Any) -> set[str]:
        rig_map, page = _beside_the_file(".json"), _beside_the_file(".html")
        stored = PreviousMap(rig_map).options({}, Report()).as_arguments()

        def show() -> None:
            _show(job, f"Wrote {page.name}", rig_map)
            if not job.has_failed and not bpy.app.background:
                bpy.ops.wm.url_open(url=page.as_uri())

        job = Job(("Making the page", ["preview", bpy.data.filepath, f"--output={page}", *stored, *_trust()]))
        Runner.start(job, show)
        return {"FINISHED"}


class RIGC_OT_stop(bpy.types.Operator):
    """Stop the compiler"""

    bl_idname = "rigc.stop"
    bl_label = "Stop"

    def execute(self, _context: Any) -> set[str]:
        if Runner.job:
            Runner.job.stop()
        return {"FINISHED"}
