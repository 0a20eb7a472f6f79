"""The add-on: what it registers, and its operators that run the exporter in this Blender."""

import os
import shlex
import shutil
from contextlib import suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from ..export import Referee, export_map
from ..find.exclusions import IGNORE_MARK
from ..find.size import UNITS
from ..options import Options
from ..support.jsontext import Json
from ..support.report import Message, RefusalError, Report, quoted
from .building import RIGC_OT_generate, RIGC_OT_preview, RIGC_OT_stop, Runner
from .compiler import own_rigc
from .findings import findings
from .panel import RIGC_OT_select, RIGC_PT_rig
from .previous import PreviousMap
from .sources import sources_json
from .version import check_version

_FORCE = "Replace a map that was edited, and export a file from a newer Blender"
_UNIT_ITEMS = [("SCENE", "The Scene's", ""), *((unit, unit, "") for unit in UNITS)]


def _export(context: Any, options: Options, report: Report, *, is_forced: bool = False) -> Json | None:
    """Updates `findings`. Gives None for a rig that is refused."""
    rig_map, manager = None, context.window_manager
    manager.progress_begin(0, 1)
    try:
        with suppress(RefusalError):
            check_version(is_forced, report)
            referee = Referee(own_rigc(), is_strict=not is_forced)
            rig_map = export_map(
                options, report, lambda done, total: manager.progress_update(done / total), referee
            )
    finally:
        manager.progress_end()
    findings.controls = report.controls
    findings.problems = report.errors + [each for each in report.messages if each.severity == "warning"]
    if report.leave_out:
        names = ", ".join(map(quoted, report.leave_out))
        remedy = f"give each a custom property {IGNORE_MARK} = 1, or paste this into Leave Out: "
        findings.problems.append(
            Message("warning", f"to export the rest without {names}", remedy + shlex.join(report.leave_out))
        )
    findings.summary = "Cannot be exported"
    if rig_map:
        findings.summary = f"Bones: {len(rig_map['bones'])}, sockets: {len(rig_map.get('sockets', []))}"
    return rig_map


def _keep_backup(path: Path) -> Path:
    """Under a name that no file has."""
    names = (path.with_name(f"{path.name}.bak{at if at > 1 else ''}") for at in count(1))
    return Path(shutil.copy2(path, next(name for name in names if not os.path.lexists(name))))


def _write_whole(path: Path, text: str) -> None:
    """A failure leaves the earlier file as it was."""
    with TemporaryDirectory(dir=path.parent, prefix=".rigc-") as folder:
        partial = Path(folder, "map")
        partial.write_bytes(text.encode(errors="replace"))
        partial.replace(path)


class RIGC_OT_check(bpy.types.Operator):
    """Find the rig's controls, and anything that rigc does not support"""

    bl_idname = "rigc.check"
    bl_label = "Check Rig"

    def execute(self, context: Any) -> set[str]:
        _export(context, Options(poses=0), Report())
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
    seed: IntProperty(name="Seed", default=Options.seed, min=0)  # type: ignore[valid-type]
    leave_out: StringProperty(name="Leave Out", description="Objects and bones; quote a name with spaces")  # type: ignore[valid-type]
    unit: EnumProperty(name="Unit", items=_UNIT_ITEMS, description="What one Blender unit is")  # type: ignore[valid-type]
    rigid_links: BoolProperty(name="Rigid Links", description="For copies that a Curve modifier bends")  # type: ignore[valid-type]
    fresh: BoolProperty(name="Forget the Map's Options", options={"SKIP_SAVE"})  # type: ignore[valid-type]
    force: BoolProperty(name="Force", description=_FORCE, options={"SKIP_SAVE"})  # type: ignore[valid-type]

    def draw(self, context: Any) -> None:
        self.layout.use_property_split = True
        self.layout.prop_search(self, "armature", context.scene, "objects")
        for name in ("asset", "poses", "seed", "leave_out", "unit", "rigid_links", "fresh", "force"):
            self.layout.prop(self, name)

    def given_options(self, path: Path, report: Report) -> dict[str, Any]:
        """Those that are not at their defaults."""
        try:
            leave_out = tuple(shlex.split(self.leave_out))
        except ValueError:
            leave_out = ()
            report.error("Leave Out", "a quotation mark has no partner")
        options = Options(
            asset=self.asset or (None if bpy.data.filepath else path.stem),
            armature=self.armature or None,
            poses=self.poses,
            seed=self.seed,
            leave_out=leave_out,
            unit=self.unit if self.unit in UNITS else None,
            rigid_links=self.rigid_links,
        )
        return {name: value for name, value in asdict(options).items() if value != getattr(Options, name)}

    def write(self, context: Any, path: Path, report: Report) -> None:
        previous, given = PreviousMap(path), self.given_options(path, report)
        if path.exists() and not previous.map and not self.force:
            report.error(str(path), "it is no rig map, so it is not replaced; choose another name")
        options = Options(**given) if self.fresh else previous.options(given, report)
        sources = {} if bpy.data.is_dirty else sources_json()
        if rig_map := _export(context, options, report, is_forced=self.force):
            text = previous.successor(rig_map, options, sources, self.force, report)
            if path.exists() and (previous.loses_edits or not previous.has_hashes):
                self.report({"INFO"}, f"Kept the old file as {_keep_backup(path)}")
            _write_whole(path.resolve(), text)

    def execute(self, context: Any) -> set[str]:
        path, report = Path(bpy.path.abspath(self.filepath)), Report()
        try:
            with suppress(RefusalError):
                self.write(context, path, report)
        except OSError as error:
            report.error(str(path), f"cannot write the map: {error.strerror}")
        for each in dict.fromkeys([*report.messages, *findings.problems]):
            self.report(
                {"INFO" if each.severity == "note" else each.severity.upper()}, f"{each.place}: {each.cause}"
            )
        if report.errors:
            return {"CANCELLED"}
        self.report({"INFO"}, f"Wrote {path}")
        return {"FINISHED"}


def _menu_entry(menu: Any, _context: Any) -> None:
    menu.layout.operator(RIGC_OT_export.bl_idname, text="Rig map (.json)")


def _forget(*_: Any) -> None:
    Runner.abandon()
    findings.forget()


_CLASSES = (
    RIGC_OT_check,
    RIGC_OT_export,
    RIGC_OT_generate,
    RIGC_OT_preview,
    RIGC_OT_stop,
    RIGC_OT_select,
    RIGC_PT_rig,
)


def register() -> None:
    for each in _CLASSES:
        bpy.utils.register_class(each)
    bpy.types.TOPBAR_MT_file_export.append(_menu_entry)
    bpy.app.handlers.load_post.append(bpy.app.handlers.persistent(_forget))


def unregister() -> None:
    Runner.abandon()
    bpy.app.handlers.load_post.remove(_forget)
    bpy.types.TOPBAR_MT_file_export.remove(_menu_entry)
    for each in reversed(_CLASSES):
        bpy.utils.unregister_class(each)
