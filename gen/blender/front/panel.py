"""The rigc tab of the 3D viewport's sidebar."""

import json
import re
import textwrap
from typing import Any

import bpy
from bpy.props import StringProperty

from .building import Runner, is_saved
from .findings import findings

# In pixels, at a UI scale of 1.
_CHARACTER_WIDTH = 6.4
_MARGINS = 56
_ICONS = {"error": "CANCEL", "warning": "ERROR", "note": "INFO"}
_CULPRIT = re.compile(r'\b(object|bone) ("(?:[^"\\]|\\.)*")')


def _culprits(place: str, view_layer: Any) -> list[tuple[Any, Any]]:
    """Each object that a message's place names, with the bone of it or None."""
    found: list[tuple[Any, Any]] = []
    for kind, text in _CULPRIT.findall(place):
        try:
            name = json.loads(text)
        except ValueError:  # the compiler does not escape a name's backslashes
            name = text[1:-1]
        if name in view_layer.objects and kind == "object":
            found.append((view_layer.objects[name], None))
        elif rigs := [each for each in view_layer.objects if each.pose and name in each.pose.bones]:
            found += [(each, each.data.bones[name]) for each in rigs]
        elif name in view_layer.objects:  # to the compiler, an object is a bone too
            found.append((view_layer.objects[name], None))
    return found


class RIGC_OT_select(bpy.types.Operator):
    """Select what this message is about"""

    bl_idname = "rigc.select"
    bl_label = "Select"
    bl_options = {"UNDO", "INTERNAL"}  # noqa: RUF012

    place: StringProperty()  # type: ignore[valid-type]

    def execute(self, context: Any) -> set[str]:
        culprits = _culprits(self.place, context.view_layer)
        if not culprits:
            self.report({"WARNING"}, "It is not in this view layer")
            return {"CANCELLED"}
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        for each in list(context.view_layer.objects.selected):
            each.select_set(False)
        for each, bone in culprits:
            each.hide_set(False)
            each.select_set(True)
            context.view_layer.objects.active = each
            if bone:
                each.data.bones.active = bone
        return {"FINISHED"}


class RIGC_PT_rig(bpy.types.Panel):
    bl_label = "Rig to C"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "rigc"

    def draw(self, context: Any) -> None:
        # A label does not wrap by itself.
        pixels = context.region.width / context.preferences.system.ui_scale - _MARGINS
        width = max(16, int(pixels / _CHARACTER_WIDTH))

        def paragraph(layout: Any, text: str) -> None:
            for line in text.splitlines():
                for piece in textwrap.wrap(line, width):
                    layout.label(text=piece, translate=False)

        row = self.layout.row(align=True)
        row.operator("rigc.generate", icon="SCRIPT")
        row.operator("rigc.preview", icon="URL")
        if not is_saved():
            paragraph(self.layout, "Save the file to use these")
        row = self.layout.row(align=True)
        row.operator("rigc.check", text="Check", icon="FILE_REFRESH")
        row.operator("export_scene.rigc_map", text="Export Map...", icon="EXPORT")
        if Runner.job:
            paragraph(self.layout.column(align=True), Runner.job.progress)
            self.layout.operator("rigc.stop", icon="X")
            return
        paragraph(self.layout.column(align=True), findings.summary or "Not checked yet")

        for problem in findings.problems:
            column = self.layout.box().column(align=True)
            heading = column.row()
            heading.label(text=problem.severity.title(), icon=_ICONS[problem.severity])
            if _CULPRIT.search(problem.place):
                heading.operator(RIGC_OT_select.bl_idname, icon="RESTRICT_SELECT_OFF").place = problem.place
            paragraph(column, f"{problem.place}: {problem.cause}" if problem.cause else problem.place)
        if findings.controls:
            self.layout.label(text=f"Controls: {len(findings.controls)}", icon="DRIVER")
            column = self.layout.box().column(align=True)
            for name, summary in findings.controls:
                column.label(text=name, translate=False)
                dimmed = column.column(align=True)
                dimmed.active = False
                paragraph(dimmed, summary)
