"""An older Blender opens a newer file, and silently drops the settings that it does not know."""

import bpy

from ..support.report import Report


def check_version(is_forced: bool, report: Report) -> None:
    """Raises RefusalError."""
    saved, running = (".".join(map(str, version[:2])) for version in (bpy.data.version, bpy.app.version))
    if tuple(bpy.data.version[:2]) > bpy.app.version[:2]:
        cause = f"the file was saved by Blender {saved}, and an older one may pose it wrongly"
        if is_forced:
            report.warning(f"Blender {running}", f"{cause}; the rig is exported as {running} poses it")
        else:
            remedy = f"set BLENDER to {saved} or later, or give --force to export it as {running} poses it"
            report.error(f"Blender {running}", f"{cause}; {remedy}")
    report.refuse_on_errors()
