"""What the map says carries each thing that Blender shows."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..find.instances import Copy, Part
from ..find.layout import Layout
from ..read.contents import Contents, Instancers, armatures_of, instanced_collection
from ..read.nodes import Node
from ..support import frames
from ..support.arrays import Array, stack
from ..support.jsontext import Json
from .eye import Sight

STILL = -1  # in place of a bone


@dataclass(frozen=True)
class Claim:
    bone: int  # its place in a pose
    rest: Array | None  # in rig space, if the map has an entry for this very thing
    skin: dict[int, int]  # the bone of each vertex group that deforms it
    way: Instancers


def _shown_as(way: Instancers, node: Node) -> Part:
    return Copy(way, node) if way else node


class Claims:
    """Read from the map as it was written. The layout only tells which entry has which name."""

    def __init__(self, rig_map: Json, layout: Layout, parts: list[Part], contents: Contents) -> None:
        self._names, self._contents = layout.names, contents
        self._ways: dict[Any, dict[Any, list[Instancers]]] = {}
        self._links = {
            (link.track.strip.node.object, link.source.object, link.face): link
            for link in layout.links
            if link.track.strip.shows_faces
        }
        places = {layout.names[part]: at for at, part in enumerate(parts)}
        entries = [entry for key in ("bones", "riders", "sockets") for entry in rig_map.get(key, [])]
        rests = stack(frames.from_json(entry.get("rest", {})) for entry in entries)
        self._entries = {
            entry["name"]: (places[entry.get("bone", entry["name"])], rest)
            for entry, rest in zip(entries, rests, strict=True)
        }
        at_rest = [self._entries.get(name, (STILL, np.eye(4)))[1] for name in places]
        self._from_rests = np.linalg.inv(np.array(at_rest))

    def deformations(self, pose: Array) -> Array:
        """Of each bone, and last of all that of STILL."""
        return np.concatenate([pose @ self._from_rests, np.eye(4)[None]])

    def _entry(self, part: Part) -> tuple[int, Array] | None:
        return self._entries.get(self._names.get(part, ""))

    def link(self, owner: Any, source: Any, face: int) -> tuple[int, Array] | None:
        """The bone and the rest frame of the instance on a face of a strip."""
        link = self._links.get((owner, source, face))
        return self._entry(link) if link else None

    def carrier(self, way: Instancers, node: Node) -> int:
        """The bone of the nearest thing with an entry that `node` hangs on."""
        for each in (node, *node.ancestors()):
            if entry := self._entry(_shown_as(way, each)):
                return entry[0]
        return self.carrier(way[:-1], Node(way[-1])) if way else STILL

    def way_to(self, owner: Any, source: Any, matrix: Array) -> Instancers:
        """Of an instance. Nested collections may show one source several times, each in its own place."""
        if not instanced_collection(owner):
            return ()
        if source not in self._ways:
            self._ways[source] = {}
            for way in self._contents.ways_to(source):
                self._ways[source].setdefault(way[0], []).append(way)
        ways = self._ways[source].get(owner, [()])
        if len(ways) == 1:
            return ways[0]
        gaps = stack(Copy(way, Node(source)).world_frame() for way in ways) - matrix
        return ways[int(abs(gaps).sum(axis=(1, 2)).argmin())]

    def skin(self, way: Instancers, mesh: Any) -> dict[int, int]:
        bones = [
            bone for each in armatures_of(mesh) for bone in Node(each).bones() if bone.bone.bone.use_deform
        ]
        entries = {bone.bone.name: entry[0] for bone in bones if (entry := self._entry(_shown_as(way, bone)))}
        groups = mesh.vertex_groups if entries and mesh.type == "MESH" else []
        return {group.index: entries[group.name] for group in groups if group.name in entries}

    def of(self, sight: Sight, matrix: Array) -> Claim:
        """What the map does not name must stay still, unless it is skinned or part of an instance."""
        if sight.is_instance and (link := self.link(sight.owner, sight.source, sight.face)):
            return Claim(link[0], link[1] if sight.source.type in ("MESH", "EMPTY") else None, {}, ())
        way = self.way_to(sight.owner, sight.source, matrix) if sight.is_instance else ()
        node = Node(sight.source if way else sight.owner)
        entry = self._entry(_shown_as(way, node))
        skin = self.skin(way, sight.source) if sight.source == node.object else {}
        if entry and (way or not sight.is_instance) and sight.source.type in ("MESH", "EMPTY"):
            return Claim(*entry, skin, way)
        bone = self.carrier(way, node) if entry or sight.is_instance or node.skin else STILL
        return Claim(bone, entry[1] if entry and not sight.is_instance else None, skin, way)
