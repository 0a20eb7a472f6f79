"""The add-on: File > Export > Rig map, and a panel that shows what an export would find."""

import textwrap
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bpy
from bpy.props import IntProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from ..export import Options, open_rig
from ..support.jsontext import Json, map_text
from ..support.report import Message, RefusalError, Report

# In pixels, at a UI scale of 1.
_CHARACTER_WIDTH = 6.4
_MARGINS = 56


@dataclass
class Findings:
    """What the last check or export found. Plain text, so that it outlives undo."""

    summary: str = ""
    controls: list[tuple[str, str]] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)


findings = Findings()


def _export(context: Any, options: Options) -> Json | None:
    """Updates `findings`. Gives None for a rig that is refused."""
    report, rig_map, manager = Report(), None, context.window_manager
    findings.controls = []
    manager.progress_begin(0, 1)
    try:
        with suppress(RefusalError), open_rig(options, report) as rig:
            findings.controls = [(control.name, control.summary) for control in rig.controls]
            rig_map = rig.map_with_poses(
                options, report, lambda done, total: manager.progress_update(done / total)
            )
    finally:
        manager.progress_end()
    findings.problems = report.errors + [each for each in report.messages if each.severity == "warning"]
    findings.summary = "Cannot be exported"
    if rig_map:
        findings.summary = f"Bones: {len(rig_map['bones'])}, sockets: {len(rig_map.get('sockets', []))}"
    return rig_map


def _write_whole(path: Path, text: str) -> None:
    """A failure leaves the earlier file as it was."""
    partial = path.with_name(path.name + ".part")
    try:
        partial.write_bytes(text.encode(errors="replace"))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


class RIGC_OT_check(bpy.types.Operator):
    """Find the rig's controls, and anything that rigc does not support"""

    bl_idname = "rigc.check"
    bl_label = "Check Rig"

    def execute(self, context: Any) -> set[str]:
        _export(context, Options(poses=0))
        return {"FINISHED"}


class RIGC_OT_export(bpy.types.Operator, ExportHelper):
    """Write a rig map for rigc to compile"""

    bl_idname = "export_scene.rigc_map"
    bl_label = "Export Rig Map"
    filename_ext = ".json"

    # Blender declares an operator's properties as annotations.
    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})  # type: ignore[valid-type]
    asset: StringProperty(name="Asset", description="If empty, the .blend file's name")  # type: ignore[valid-type]
    armature: StringProperty(name="Armature", description="If empty, all of them")  # type: ignore[valid-type]
    poses: IntProperty(name="Test Poses", default=Options.poses, min=0)  # type: ignore[valid-type]
    seed: IntProperty(name="Seed", default=Options.seed)  # type: ignore[valid-type]

    def draw(self, context: Any) -> None:
        self.layout.use_property_split = True
        self.layout.prop_search(self, "armature", context.scene, "objects")
        for name in ("asset", "poses", "seed"):
            self.layout.prop(self, name)

    def execute(self, context: Any) -> set[str]:
        path = Path(bpy.path.abspath(self.filepath))
        asset = self.asset or Path(bpy.data.filepath).stem or path.stem
        rig_map = _export(context, Options(asset, self.armature or None, self.poses, self.seed))
        for problem in findings.problems:
            self.report({problem.severity.upper()}, f"{problem.place}: {problem.cause}")
        if rig_map is None:
            return {"CANCELLED"}
        try:
            _write_whole(path, map_text(rig_map))
        except OSError as error:
            self.report({"ERROR"}, f"{path}: cannot write the map: {error.strerror}")
            return {"CANCELLED"}
        self.report({"INFO"}, f"Wrote {path}")
        return {"FINISHED"}


class RIGC_PT_rig(bpy.types.Panel):
    bl_label = "Rig Map"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "rigc"

    def draw(self, context: Any) -> None:
        row = self.layout.row(align=True)
        row.operator(RIGC_OT_check.bl_idname, text="Check", icon="FILE_REFRESH")
        row.operator(RIGC_OT_export.bl_idname, text="Export...", icon="EXPORT")
        self.layout.label(text=findings.summary or "Not checked yet")

        # A label does not wrap by itself.
        pixels = context.region.width / context.preferences.system.ui_scale - _MARGINS
        width = max(16, int(pixels / _CHARACTER_WIDTH))

        def paragraph(layout: Any, text: str) -> None:
            for line in textwrap.wrap(text, width):
                layout.label(text=line, translate=False)

        for problem in findings.problems:
            column = self.layout.box().column(align=True)
            column.label(
                text=problem.severity.title(), icon="CANCEL" if problem.severity == "error" else "ERROR"
            )
            paragraph(column, f"{problem.place}: {problem.cause}")
        if findings.controls:
            self.layout.label(text=f"Controls: {len(findings.controls)}", icon="DRIVER")
            column = self.layout.box().column(align=True)
            for name, summary in findings.controls:
                column.label(text=name, translate=False)
                dimmed = column.column(align=True)
                dimmed.active = False
                paragraph(dimmed, summary)


def _menu_entry(menu: Any, _context: Any) -> None:
    menu.layout.operator(RIGC_OT_export.bl_idname, text="Rig map (.json)")


def _forget(*_: Any) -> None:
    findings.summary, findings.controls, findings.problems = "", [], []


_CLASSES = (RIGC_OT_check, RIGC_OT_export, RIGC_PT_rig)


def register() -> None:
    for each in _CLASSES:
        bpy.utils.register_class(each)
    bpy.types.TOPBAR_MT_file_export.append(_menu_entry)
    bpy.app.handlers.load_post.append(bpy.app.handlers.persistent(_forget))


def unregister() -> None:
    bpy.app.handlers.load_post.remove(_forget)
    bpy.types.TOPBAR_MT_file_export.remove(_menu_entry)
    for each in reversed(_CLASSES):
        bpy.utils.unregister_class(each)
