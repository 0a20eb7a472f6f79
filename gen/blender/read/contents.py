"""The objects that a scene shows: its own, those of its background set, and those in collection instances."""

from collections import defaultdict
from typing import Any

import bpy

from ..support.graphs import reachable

Instancers = tuple[Any, ...]  # the objects through which another is shown, outermost first

_MOST_NESTING = 8  # Blender shows nothing deeper


def view_layer_of(scene: Any) -> Any:
    return bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]


def instanced_collection(holder: Any) -> Any:
    return holder.instance_collection if holder.instance_type == "COLLECTION" else None


def armatures_of(mesh: Any) -> list[Any]:
    """The armature objects that deform an object."""
    parents = [mesh.parent] if mesh.parent_type == "ARMATURE" and mesh.parent else []
    return parents + [each.object for each in mesh.modifiers if each.type == "ARMATURE" and each.object]


def _inside(holder: Any) -> list[Any]:
    collection = instanced_collection(holder)
    return list(collection.all_objects) if collection else []


class Contents:
    def __init__(self, scene: Any) -> None:
        self.own = set(scene.objects)
        sets = reachable([scene], lambda each: filter(None, [each.background_set]))[1:]
        self.shown = self.own.union(*(each.objects for each in sets))  # by themselves, in no instance
        self._instancers: dict[Any, list[Any]] = defaultdict(list)  # by collection
        self._collections: dict[Any, list[Any]] = defaultdict(list)  # the instanced ones, by object

        def visit(holder: Any) -> list[Any]:
            collection = instanced_collection(holder)
            if collection is None:
                return []
            self._instancers[collection].append(holder)
            inside = _inside(holder) if len(self._instancers[collection]) == 1 else []
            for each in inside:
                self._collections[each].append(collection)
            return inside

        self.objects = sorted(reachable(self.shown, visit), key=lambda each: each.name_full)
        self.widgets = {bone.custom_shape for each in self.objects if each.pose for bone in each.pose.bones}
        self.skins: dict[Any, list[Any]] = {}  # by armature object
        for each in self.objects:
            for armature in armatures_of(each):
                self.skins.setdefault(armature, []).append(each)

    def instancers(self, source: Any) -> list[Any]:
        """The objects that instance a collection with `source` in it."""
        found = [each for group in self._collections.get(source, ()) for each in self._instancers[group]]
        return sorted(found, key=lambda each: each.name_full)

    def is_instanced(self, source: Any) -> bool:
        return source in self._collections

    def ways_to(self, source: Any, depth: int = _MOST_NESTING) -> list[Instancers]:
        """One for each time that an instance shows `source`."""
        ways: list[Instancers] = []
        for holder in self.instancers(source) if depth else ():
            ways += [(holder,)] if holder in self.shown else []
            ways += [(*outer, holder) for outer in self.ways_to(holder, depth - 1)]
        return ways
