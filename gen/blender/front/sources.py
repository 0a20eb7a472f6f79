"""The files that a map was exported from, so that a build without Blender can tell whether it is current."""

import os
import zlib
from pathlib import Path

import bpy

from ..support.jsontext import Json


def _checksum(path: str) -> str:
    """The size and the CRC-32, as gen/cli/freshness.c works them out."""
    size = crc = 0
    with open(path, "rb") as file:
        while chunk := file.read(1 << 20):
            size, crc = size + len(chunk), zlib.crc32(chunk, crc)
    return f"{size}-{crc:08x}"


def sources_json() -> Json:
    """Of the open file as it is on disk. A library keeps the kind of path that it was linked by."""
    if not os.path.isfile(bpy.data.filepath):
        return {}
    libraries = {}
    for library in bpy.data.libraries:
        path = bpy.path.abspath(library.filepath)
        if not library.packed_file and os.path.isfile(path):
            libraries[Path(library.filepath.removeprefix("//").replace("\\", "/")).as_posix()] = _checksum(
                path
            )
    return {"source": _checksum(bpy.data.filepath)} | (
        {"libraries": dict(sorted(libraries.items()))} if libraries else {}
    )
