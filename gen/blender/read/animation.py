"""Which properties have a driver, and which have keys."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import bpy

from .actions import Clip, Owners, Use, clips_of, outside_tweak_mode, uses_in
from .addon_properties import restore_addon_properties
from .curves import goes_past_keys, values_reached
from .expressions import is_constant_for_good
from .playback import record, unmuted
from .properties import COLLECTIONS, Property, resolve

# Baking and importing leave keys that should be equal up to this far apart, or this share of their size.
_NOISE, _NOISE_SHARE = 5e-5, 1e-5


@dataclass(frozen=True)
class Track:
    """One F-curve of an action, and the data-block that it plays on."""

    block: Any
    clip: Clip
    curve: Any


def _plays_as_keyed(use: Use, curve: Any) -> bool:
    if use.span is None or not use.is_plain:
        return use.is_plain
    start, end = curve.range()
    return use.span[0] <= start and end <= use.span[1] and not goes_past_keys(curve)


def _varies(values: list[float]) -> bool:
    return max(values) - min(values) > max(_NOISE, _NOISE_SHARE * max(map(abs, values)))


def _blocks() -> Iterator[Any]:
    for collection in COLLECTIONS:
        for block in getattr(bpy.data, collection):
            yield block
            if nodes := getattr(block, "node_tree", None):
                yield nodes  # a material's is in no collection, and has keys of its own


def _constraints_actions() -> set[Any]:
    """Their frames are a constraint's positions, and no time."""
    holders = [each for own in bpy.data.objects for each in (own, *(own.pose.bones if own.pose else ()))]
    return {each.action for holder in holders for each in holder.constraints if each.type == "ACTION"}


class Animation:
    def __init__(self, scene: Any) -> None:
        self.scene = scene
        self.drivers: dict[Property, Any] = {}  # to the driver's F-curve; muted ones are left out
        self.tracks: dict[Property, list[Track]] = {}
        self.assigned_curves: list[Any] = []  # all that can overwrite a property
        self.lost_drivers: list[Any] = []  # F-curves whose own property is gone
        self.stray_clips: list[Clip] = []  # unassigned, and with no certain owner
        self.exposed: set[Property] = set()  # made controls by the user
        # What the timeline plays: one track as it is keyed, or None where the NLA times or blends.
        self.on_timeline: dict[Property, Track | None] = {}
        self._mixed: dict[Any, list[Property]] = {}  # the latter, by data-block
        self._recorded: dict[Property, list[float]] = {}
        self._keyed_values: dict[Property, list[float]] = {}

        datas = {block: data for block in _blocks() if (data := getattr(block, "animation_data", None))}
        self._tweaked = [data for data in datas.values() if data.use_tweak_mode]
        with outside_tweak_mode(self._tweaked):
            uses = [(block, use, use.clip.curves()) for block, data in datas.items() for use in uses_in(data)]
        drivers = [(block, curve) for block, data in datas.items() for curve in data.drivers]
        restore_addon_properties(
            scene, drivers + [(block, curve) for block, _, curves in uses for curve in curves]
        )
        for block, curve in drivers:
            self._add_driver(block, curve)
        for block, use, curves in uses:
            self._add_use(block, use, curves)
            self.assigned_curves += curves
        self._adopt_spare_clips({(block, use.clip) for block, use, _ in uses})
        self._saved_values = {
            prop: prop.number() for prop in self.tracks if prop.kind in ("float", "int", "bool")
        }

    def _add_driver(self, block: Any, curve: Any) -> None:
        if curve.mute or not curve.driver or is_constant_for_good(curve.driver):
            return
        if prop := resolve(block, curve.data_path, curve.array_index):
            self.drivers[prop] = curve
        else:
            self.lost_drivers.append(curve)

    def _add_use(self, block: Any, use: Use, curves: list[Any]) -> None:
        for curve in curves:
            if not (prop := resolve(block, curve.data_path, curve.array_index)):
                continue
            track, tracks = Track(block, use.clip, curve), self.tracks.setdefault(prop, [])
            if track not in tracks:
                tracks.append(track)
            if use.plays and prop not in self.on_timeline and _plays_as_keyed(use, curve):
                self.on_timeline[prop] = track
            elif use.plays and self.on_timeline.get(prop, track):
                self.on_timeline[prop] = None
                self._mixed.setdefault(prop.struct.id_data, []).append(prop)

    def _adopt_spare_clips(self, assigned: set[tuple[Any, Clip]]) -> None:
        """Those of actions with a fake user, and the unassigned slots of actions in use."""
        clips = {clip for _, clip in assigned}
        taken = {(block, clip.action) for block, clip in assigned}
        in_use = {clip.action for clip in clips}
        actions = [action for action in bpy.data.actions if action.use_fake_user or action in in_use]
        spare = [clip for action in actions for clip in clips_of(action) if clip not in clips]
        if not spare:
            return
        constrained = _constraints_actions()
        spare = [clip for clip in spare if clip.action not in constrained]
        owners = Owners(_blocks(), self.scene)
        found = [(owners.find(clip), clip) for clip in spare]
        claims = Counter((owner, clip.action) for owner, clip in found)
        for owner, clip in found:
            if owner and claims[owner, clip.action] == 1 and (owner, clip.action) not in taken:
                self._add_use(owner, Use(clip), clip.curves())
            else:
                self.stray_clips.append(clip)

    @contextmanager
    def as_saved(self) -> Iterator[None]:
        """Lets the keys play, if posing has muted them."""
        with outside_tweak_mode(self._tweaked), unmuted(self.assigned_curves):
            yield

    @property
    def frame_step(self) -> float:
        """How far an action moves on in one frame of the scene, under Time Stretching."""
        return float(self.scene.render.frame_map_old / self.scene.render.frame_map_new)

    @property
    def span(self) -> tuple[float, float]:
        """The scene's first and last frame, in an action's time."""
        return self.scene.frame_start * self.frame_step, self.scene.frame_end * self.frame_step

    def mixed_values(self, prop: Property) -> list[float]:
        """On each frame of the scene, of a property that the NLA times or blends."""
        if prop not in self._recorded:
            frames = range(self.scene.frame_start, self.scene.frame_end + 1)
            with self.as_saved():
                self._recorded |= record(
                    self._mixed[prop.struct.id_data], [frame * self.frame_step for frame in frames]
                )
        return self._recorded[prop]

    def _values_in_actions(self, prop: Property) -> list[float]:
        if prop not in self._keyed_values:
            self._keyed_values[prop] = [
                value
                for track in self.tracks[prop]
                for value in values_reached(track.curve, (track.clip.action.frame_range, self.span))
            ]
        return self._keyed_values[prop]

    def keyed_values(self, prop: Property) -> list[float]:
        """A driver overrides keys, so a driven property has none."""
        if prop in self.drivers or prop not in self.tracks:
            return []
        is_mixed = prop in self.on_timeline and not self.on_timeline[prop]
        return self._values_in_actions(prop) + (self.mixed_values(prop) if is_mixed else [])

    def keys_vary(self, prop: Property) -> bool:
        """False also for keys that only hold the file's own value, as keying a whole transform leaves."""
        if prop in self.drivers or prop not in self.tracks:
            return False
        saved = [self._saved_values[prop]] if prop in self._saved_values else []
        return _varies(self._values_in_actions(prop) + saved) or _varies(self.keyed_values(prop) + saved)

    def changes(self, prop: Property) -> bool:
        return prop in self.drivers or prop in self.exposed or self.keys_vary(prop)
