"""Reads what the dependency graph shows. Knows nothing of the rig."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from ..support.arrays import Array, read_matrices

# Types whose points Python cannot read in every Blender. Their bounding boxes stand in for them.
_BOXED = ("CURVES", "POINTCLOUD", "VOLUME", "GPENCIL", "GREASEPENCIL")


@dataclass
class Changes:
    """The objects that Blender evaluated again, whether or not they came out different."""

    touched: set[Any]
    reshaped: set[Any]


@contextmanager
def watching() -> Iterator[Changes]:
    changes = Changes(set(), set())

    def note(_scene: Any, graph: Any) -> None:
        for update in graph.updates:
            if isinstance(block := update.id, bpy.types.Object):
                changes.touched.add(block.original)
                if update.is_updated_geometry:
                    changes.reshaped.add(block.original)

    lists = (bpy.app.handlers.depsgraph_update_post, bpy.app.handlers.frame_change_post)
    for handlers in lists:
        handlers.append(note)
    try:
        yield changes
    finally:
        for handlers in lists:
            handlers.remove(note)


def _points(evaluated: Any) -> Array | None:
    """In the object's own space. None if it has no geometry."""
    if evaluated.type in _BOXED:
        return np.array(evaluated.bound_box, np.float32)
    if evaluated.type != "MESH":
        return None
    mesh = evaluated.data
    points = np.empty(3 * len(mesh.vertices), np.float32)
    if bpy.app.version >= (3, 5) and len(points):
        mesh.attributes["position"].data.foreach_get("vector", points)  # 30 times as fast
    else:
        mesh.vertices.foreach_get("co", points)
    return points.reshape(-1, 3)


@dataclass(eq=False)
class Sight:
    """One object, or one instance."""

    owner: Any  # the object in the scene
    source: Any  # the object that it shows: the owner, unless this is an instance of another
    is_instance: bool
    points: Array | None  # at the first look
    face: int = 0  # of an instance on a face


@dataclass
class Look:
    matrices: Array  # in the world, for each sight
    points: dict[int, Array]  # by sight, where they are not those of the first look
    recounted: set[Any]  # the owners whose instances are no longer those of the first look


class Eye:
    """Takes its first look when it is made. `changes` must be recording."""

    def __init__(self, graph: Any, changes: Changes) -> None:
        self._graph, self._changes = graph, changes
        self._objects = list(graph.objects)
        self._shared: dict[int, Array | None] = {}
        self.sights = [
            Sight(each.original, each.original, False, self._shape(each)) for each in self._objects
        ]
        self._places = {sight.owner: at for at, sight in enumerate(self.sights)}
        self._instances: dict[tuple[Any, ...], int] = {}
        for key, instance in self._each_instance():
            self._instances[key] = len(self.sights)
            self.sights.append(Sight(key[0], key[1], True, self._shape(instance.object), key[3]))
        self._points: dict[int, Array] = {}
        changes.reshaped.clear()

    def _each_instance(self) -> Iterator[tuple[tuple[Any, ...], Any]]:
        for each in self._graph.object_instances:
            if each.is_instance:
                shown = each.object
                yield (each.parent.original, shown.original, shown.type, *each.persistent_id), each

    def _shape(self, evaluated: Any) -> Array | None:
        """Many objects may show one mesh."""
        key = evaluated.data.as_pointer() if evaluated.data else 0
        if key not in self._shared:
            self._shared[key] = _points(evaluated)
        return self._shared[key]

    def _read_again(self, at: int, evaluated: Any) -> None:
        if (first := self.sights[at].points) is None:
            return
        points = self._shape(evaluated)
        if np.array_equal(points, first):
            self._points.pop(at, None)
        else:
            self._points[at] = points

    def look(self) -> Look:
        reshaped = self._changes.reshaped
        self._shared.clear()
        matrices = np.full((len(self.sights), 4, 4), np.nan)
        matrices[: len(self._objects)] = read_matrices(
            self._graph.objects, "matrix_world", len(self._objects)
        )
        for at in (self._places[each] for each in reshaped if each in self._places):
            self._read_again(at, self._objects[at])
        unseen, recounted = dict(self._instances), set()
        for key, instance in self._each_instance() if unseen or reshaped else ():
            if key not in unseen:
                recounted.add(key[0])
                continue
            at = unseen.pop(key)
            matrices[at] = instance.matrix_world
            if key[0] in reshaped or key[1] in reshaped:
                self._read_again(at, instance.object)
        reshaped.clear()
        return Look(matrices, self._points, recounted.union(key[0] for key in unseen))
