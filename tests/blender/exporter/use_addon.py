"""Inside Blender: installs the add-on's zip as a user would, and uses it on the files in a folder."""

import json
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import bpy

archive, folder = sys.argv[-2], Path(sys.argv[-1])
if bpy.app.version >= (4, 2):
    # Install from Disk runs this installer in a Python of its own, which a relocated Blender cannot start.
    from bl_pkg.cli import blender_ext

    module = "bl_ext.user_default.rigc_exporter"
    repository = next(
        each for each in bpy.context.preferences.extensions.repos if each.module == "user_default"
    )
    Path(repository.directory).mkdir(parents=True, exist_ok=True)
    version = ".".join(map(str, bpy.app.version))
    for command in (
        ["validate"],
        ["install-files", "--local-dir", repository.directory, "--blender-version", version],
    ):
        assert blender_ext.main([*command, archive]) == 0
else:
    module = "rigc_exporter"
    bpy.ops.preferences.addon_install(filepath=archive)
bpy.ops.preferences.addon_enable(module=module)


def panel_text():
    """Without a window there is no layout, so a recorder takes its place."""
    layout, context = MagicMock(), MagicMock()
    context.region.width, context.preferences.system.ui_scale = 2000, 1
    bpy.types.RIGC_PT_rig.draw(SimpleNamespace(layout=layout), context)
    return "\n".join(call.kwargs["text"] for call in layout.mock_calls if "text" in call.kwargs)


def export(name, **settings):
    try:
        return str(bpy.ops.export_scene.rigc_map(filepath=str(folder / name), poses=10, **settings))
    except RuntimeError as error:
        return str(error)


seen = {"menu": [each.__module__ for each in bpy.types.TOPBAR_MT_file_export._dyn_ui_initialize()]}
seen["major version"] = bpy.app.version[0]
for name in ("plain", "unsupported", "odd_scenery", "odd_parts"):
    bpy.ops.wm.open_mainfile(filepath=str(folder / f"{name}.blend"))
    seen[f"{name} unchecked"] = panel_text()
    bpy.ops.rigc.check()
    seen[f"{name} panel"] = panel_text()
    seen[f"{name} export"] = export("addon.json" if name == "plain" else f"{name}_addon.json")
bpy.ops.wm.open_mainfile(filepath=str(folder / "plain.blend"))
(folder / "notes.json").write_text("{}")
seen["no map"] = export("notes.json")
(folder / "edited.json").write_text((folder / "addon.json").read_text().replace('"min": -1', '"min": -9'))
seen["edited"] = export("edited.json")
seen["forced"] = export("edited.json", force=True)
seen["no folder"] = export("nowhere/addon.json")
bpy.ops.wm.open_mainfile(filepath=str(folder / "covered.blend"))
seen["covered"] = export("covered_addon.json")
offer = panel_text().rpartition("Leave Out: ")[2].partition("\nControls")[0]
seen["uncovered"] = export("covered_addon.json", leave_out=offer.replace("two lines", "two\nlines"))
bpy.ops.wm.open_mainfile(filepath=str(folder / "unsupported.blend"))
bpy.ops.rigc.generate()
seen["refused"] = panel_text()
bpy.ops.rigc.select(place='bone "base", constraint "Shrinkwrap"')
seen["selected"] = bpy.context.view_layer.objects.active.data.bones.active.name
bpy.ops.wm.open_mainfile(filepath=str(folder / "plain.blend"))
bpy.ops.wm.save_as_mainfile(filepath=str(folder / "my arm.blend"))
bpy.ops.rigc.generate()
seen["generated"] = panel_text()
bpy.ops.preferences.addon_disable(module=module)
seen["panel remains"] = hasattr(bpy.types, "RIGC_PT_rig")
(folder / "seen.json").write_text(json.dumps(seen))
