"""Linked data that Blender could not find. Nobody can tell whether it was part of the machine."""

from pathlib import Path
from typing import Any

import bpy

from ..read.contents import Contents
from ..support.graphs import reachable
from ..support.report import quoted

# What can hold or move geometry. A lost material or image changes no pose.
_KINDS = ("objects", "collections", "armatures", "actions", "meshes", "curves", "lattices", "node_groups")


def _is_gone(library: Any) -> bool:
    return not library.packed_file and not Path(bpy.path.abspath(library.filepath)).exists()


def _cause(library: Any) -> str:
    file = quoted(library.filepath)
    if _is_gone(library):
        return f"it needs the library {file}, which is missing; restore that file, or relocate the library"
    return f"it needs data that is missing from the library {file}; restore it there, or link it again"


def missing_links(scene: Any, contents: Contents) -> dict[Any, str]:
    """The scene's objects and collections that are missing, or whose data is, each with the cause."""
    gone = set(filter(_is_gone, bpy.data.libraries))
    lost = [
        block
        for kind in (_KINDS if bpy.data.libraries else ())
        for block in getattr(bpy.data, kind)
        if block.library in gone or getattr(block, "is_missing", False)
    ]
    users = bpy.data.user_map() if lost else {}
    in_scene = {*contents.objects, *scene.collection.children_recursive}

    def holders(block: Any) -> list[Any]:
        is_end = block in in_scene or isinstance(
            block, bpy.types.Scene | bpy.types.Material | bpy.types.World
        )
        return [] if is_end else sorted(users[block], key=lambda each: each.name_full)

    causes = {}
    for block in lost:
        found = [each for each in reachable([block], holders) if each in in_scene]
        # An object that others only read is named itself, so that the fault goes to its readers alone.
        for each in [block] if found and isinstance(block, bpy.types.Object) else found:
            causes[each] = _cause(block.library)
    return causes
