"""What the map says carries each thing that Blender shows."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..find.instances import Copy, Part
from ..find.layout import Layout
from ..find.segments import segment_shares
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
        self._segments: dict[Node, list[Node]] = {}
        for segment in layout.segments:
            self._segments.setdefault(segment.parent, []).append(segment)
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

    def _place(self, way: Instancers, bone: Node) -> int:
        return self._entries[self._names[_shown_as(way, bone)]][0]

    def _deformers(self, way: Instancers, mesh: Any) -> dict[int, Node]:
        """The map's bones, by vertex group."""
        bones = [
            bone for each in armatures_of(mesh) for bone in Node(each).bones() if bone.bone.bone.use_deform
        ]
        named = {bone.bone.name: bone for bone in bones if self._entry(_shown_as(way, bone))}
        groups = mesh.vertex_groups if named and mesh.type == "MESH" else []
        return {group.index: named[group.name] for group in groups if group.name in named}

    def skin(self, way: Instancers, mesh: Any) -> dict[int, int]:
        return {group: self._place(way, bone) for group, bone in self._deformers(way, mesh).items()}

    def weights(self, way: Instancers, mesh: Any, groups: Array, points: Array) -> Array:
        """Turns the rows of `read_weights` into rows of a vertex, a bone's place in a pose and a weight.

        A B-Bone's weight goes to two of its segments, by where `points`, the vertices before skinning, lie.
        """
        rows = [np.empty((0, 3))]
        for group, bone in self._deformers(way, mesh).items():
            vertices, _, weights = groups[groups[:, 1] == group].T
            if bone in self._segments and len(vertices):
                places = np.array([self._place(way, each) for each in self._segments[bone]])
                shares = segment_shares(bone, Node(mesh), points[vertices.astype(int)])
                rows += [np.column_stack([vertices, places[at], weights * share]) for at, share in shares]
            else:
                rows.append(
                    np.column_stack([vertices, np.full(len(vertices), self._place(way, bone)), weights])
                )
        joined = np.concatenate(rows)
        joined = joined[joined[:, 2] > 0]
        return joined[np.argsort(joined[:, 0], kind="stable")]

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
