"""What stays out of the map: what the user leaves out, and scenery that cannot be compiled."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import bpy

from ..read.contents import Contents
from ..read.nodes import Node
from ..support.graphs import reachable
from ..support.jsontext import Json

IGNORE_MARK = "rigc_ignore"
_ASKED = "asked for by --leave-out"


@dataclass(frozen=True)
class Fault:
    """Why the C would not move something as Blender does."""

    node: Node
    place: str
    cause: str
    is_in_shape: bool = False  # its frame is right, so others may still depend on it
    is_in_machine: bool = False  # whatever it is attached to


class Exclusions:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.names: list[str] = []  # as --leave-out takes them
        self.reasons: dict[Node, str] = {}
        self._asked: set[Node] = set()  # all but scenery
        nodes = [node for each in contents.objects for node in (Node(each), *Node(each).bones())]
        for node in nodes:
            if node.struct.get(IGNORE_MARK):
                self.leave_out(node, f"it has {IGNORE_MARK}")

    @cached_property
    def _by_name(self) -> dict[str, list[Node]]:
        """An object goes before a bone of its name, and a local object before a linked one."""
        objects = list(map(Node, self._contents.objects))
        bones = [bone for node in objects for bone in node.bones()]
        found: dict[str, list[Node]] = {}
        for spellings in (
            [(node.object.name_full, node) for node in objects],
            [(node.name, node) for node in objects],
            [(f"{node.object.name_full}.{node.name}", node) for node in bones],
            [(node.name, node) for node in bones],
        ):
            matches = defaultdict(list)
            for name, node in spellings:
                matches[name].append(node)
            found = matches | found
        return found

    def name_of(self, node: Node) -> str:
        """The shortest name that means this node alone."""
        if self._by_name.get(node.name, [node]) == [node]:
            return node.name
        return f"{node.object.name_full}.{node.name}" if node.bone else str(node.object.name_full)

    def add_name(self, name: str) -> bool:
        """Of an object, a bone or a collection. False if there is none."""
        nodes = self._by_name.get(name, [])
        if not nodes:
            if collection := bpy.data.collections.get(name):
                nodes = list(map(Node, collection.all_objects))
            elif stray := bpy.data.objects.get(name):
                nodes = [Node(stray)]
            else:
                return False
        self.names += [] if name in self.names else [name]
        for node in nodes:
            self.leave_out(node, _ASKED)
        return True

    def leave_out(self, node: Node, reason: str, *, is_scenery: bool = False) -> None:
        if not is_scenery:
            self._asked.add(node)
        self.reasons.setdefault(node, reason)

    def __contains__(self, node: Node) -> bool:
        """A bone goes with its parent and its armature, and an object with its last instance."""
        return bool(self.reasons) and self._holds(node, self.reasons)

    def _holds(self, node: Node, named: Container[Node]) -> bool:
        if node in named:
            return True
        if node.bone:
            return any(each in named for each in node.armature_ancestors()) or self._holds(
                Node(node.object), named
            )
        if node.object in self._contents.shown or not self._contents.is_instanced(node.object):
            return False
        return all(any(Node(each) in named for each in way) for way in self._contents.ways_to(node.object))

    def hides(self, instancers: Iterable[Any]) -> bool:
        return any(Node(each) in self.reasons for each in instancers)

    def cover(self, node: Node, members: set[Node], *, by_user: bool = False) -> Node | None:
        """The node that was left out and took this one with it, which may be the same."""

        def carriers(each: Node) -> list[Node]:
            return [] if each in members else list(filter(None, [each.parent, each.skin]))

        named = self._asked if by_user else self.reasons
        return next(
            (each for each in reachable([node] if named else [], carriers) if self._holds(each, named)), None
        )

    def json(self, members: set[Node]) -> list[Json]:
        """The map's `left_out`: each thing by itself, and all that went with it."""
        entries = []
        objects = list(map(Node, self._contents.objects)) if self.reasons else []
        nodes = [node for each in objects for node in (each, *([] if each in self else each.bones()))]
        for node in dict.fromkeys([*nodes, *self.reasons]):
            if node in self.reasons:
                reason = self.reasons[node] + ("; the rig still needs its frame" if node in members else "")
            elif node not in members and (cover := self.cover(node, members)):
                reason = (
                    "its instance is left out"
                    if cover == node and not node.bone
                    else "it hangs on one left out"
                )
            else:
                continue
            entries.append({"name": self.name_of(node), "reason": reason})
        collections = [
            name for name in self.names if name not in self._by_name and name in bpy.data.collections
        ]
        return entries + [{"name": name, "reason": _ASKED} for name in collections]
