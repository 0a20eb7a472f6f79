"""Which properties have a driver, and which have keys."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import bpy

from .properties import COLLECTIONS, Property, resolve

_SAMPLES = 37  # a prime, so that they do not keep step with a cycle


@dataclass(frozen=True)
class Track:
    """One F-curve of an action."""

    action: Any
    curve: Any

    def values(self, scene: Any) -> list[float]:
        """The keys' values; where the curve goes beyond its keys, samples of the action and the scene too."""
        values = [key.co[1] for key in self.curve.keyframe_points]
        if len(self.curve.modifiers) or self.curve.extrapolation == "LINEAR" or not values:
            for start, end in (self.action.frame_range, (scene.frame_start, scene.frame_end)):
                values += [
                    self.curve.evaluate(start + (end - start) * at / _SAMPLES) for at in range(_SAMPLES + 1)
                ]
        return values


def _is_live(curve: Any) -> bool:
    is_empty = not (len(curve.keyframe_points) or len(curve.modifiers) or len(curve.sampled_points))
    return not (is_empty or curve.mute or (curve.group and curve.group.mute))


def _curves(action: Any, slot: Any = None) -> list[Any]:
    """From Blender 4.4 the curves are in a channel bag for each slot. Without `slot`, those of all slots."""
    if not getattr(action, "layers", None):
        return [curve for curve in getattr(action, "fcurves", ()) if _is_live(curve)]
    bags = [bag for layer in action.layers for strip in layer.strips for bag in strip.channelbags]
    wanted = [bag for bag in bags if slot is None or bag.slot_handle == slot.handle]
    return [curve for bag in wanted for curve in bag.fcurves if _is_live(curve)]


def _strips(strips: Any) -> Iterator[Any]:
    for strip in strips:
        yield strip
        yield from _strips(strip.strips)


def _assigned_tracks(data: Any) -> Iterator[Track]:
    """The tracks of the active action and of every NLA strip, stashed ones included."""
    for user in (data, *(strip for track in data.nla_tracks for strip in _strips(track.strips))):
        slot = getattr(user, "action_slot", None)
        if user.action and (slot or not hasattr(user, "action_slot")):
            yield from (Track(user.action, curve) for curve in _curves(user.action, slot))


def _blocks() -> Iterator[Any]:
    for collection in COLLECTIONS:
        for block in getattr(bpy.data, collection):
            yield block
            if nodes := getattr(block, "node_tree", None):
                yield nodes  # a material's is in no collection, and has keys of its own


class Animation:
    def __init__(self, scene: Any) -> None:
        self._scene = scene
        self.drivers: dict[Property, Any] = {}  # to the driver's F-curve; muted ones are left out
        self.tracks: dict[Property, list[Track]] = {}
        self.assigned_curves: list[Any] = []  # all that can overwrite a property
        self.lost_drivers: list[Any] = []  # F-curves whose own property is gone
        self.exposed: set[Property] = set()  # made controls by the user
        assigned = set()
        for block in _blocks():
            if data := getattr(block, "animation_data", None):
                self._add_drivers(block, data)
                for track in _assigned_tracks(data):
                    self._add_track(block, track)
                    self.assigned_curves.append(track.curve)
                    assigned.add(track.action)
        for action in bpy.data.actions:
            if action.use_fake_user and action not in assigned:
                self._adopt(action, scene)
        self._saved_values = {
            prop: prop.number() for prop in self.tracks if prop.kind in ("float", "int", "bool")
        }

    def _add_drivers(self, block: Any, data: Any) -> None:
        for curve in data.drivers:
            if curve.mute or not curve.driver:
                continue
            if prop := resolve(block, curve.data_path, curve.array_index):
                self.drivers[prop] = curve
            else:
                self.lost_drivers.append(curve)

    def _add_track(self, block: Any, track: Track) -> None:
        if prop := resolve(block, track.curve.data_path, track.curve.array_index):
            tracks = self.tracks.setdefault(prop, [])
            if track not in tracks:
                tracks.append(track)

    def _adopt(self, action: Any, scene: Any) -> None:
        """Gives an unassigned action to the data-block whose bones and custom properties it names best."""
        curves = _curves(action)
        paths = {curve.data_path for curve in curves if '["' in curve.data_path}
        own_paths = {path for path in paths if not path.startswith("pose.")}
        blocks = {scene, *scene.objects, *(each.data for each in scene.objects if each.type == "ARMATURE")}
        scores = {
            block: sum(
                bool(resolve(block, path, 0))
                for path in (paths if getattr(block, "pose", None) else own_paths)
            )
            for block in blocks
        }
        most = max(scores.values())
        best = [block for block, score in scores.items() if score == most]
        if most and len(best) == 1:
            for curve in curves:
                self._add_track(best[0], Track(action, curve))

    def keyed_values(self, prop: Property) -> list[float]:
        """A driver overrides keys, so a driven property has none."""
        tracks = [] if prop in self.drivers else self.tracks.get(prop, [])
        return [value for track in tracks for value in track.values(self._scene)]

    def keys_vary(self, prop: Property) -> bool:
        """False also for keys that only hold the file's own value, as keying a whole transform leaves."""
        values = self.keyed_values(prop)
        values += [self._saved_values[prop]] if values and prop in self._saved_values else []
        return bool(values) and max(values) - min(values) > 1e-5 * max(1.0, *map(abs, values))

    def changes(self, prop: Property) -> bool:
        return prop in self.drivers or prop in self.exposed or self.keys_vary(prop)
