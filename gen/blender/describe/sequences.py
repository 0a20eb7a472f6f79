"""Actions and the timeline, over the rig's controls."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..find.controls import Control
from ..find.layout import unique_name
from ..read.actions import clips_of
from ..read.animation import Animation, Track
from ..read.curves import IDENTITY_CURVE, curve_json, only_repeats, samples_json
from ..read.playback import playing_alone, record
from ..read.properties import Property
from ..support.floats import short
from ..support.jsontext import Json
from ..support.report import Report, UnsupportedError, quoted

TIMELINE = "Timeline"
_PROBES = 64
# Where the self-test looks, as shares of a sequence's length: inside, and a little beyond both ends.
_TEST_SHARES = (-0.0917, 0.0713, 0.2371, 0.4133, 0.5869, 0.7559, 0.9337, 1.3183)


@dataclass
class _Sequence:
    name: str
    start: float
    end: float
    tracks: dict[Property, Track | None]  # None where the NLA times or blends the property


def _probes(start: float, end: float) -> Iterator[float]:
    return (start + (end - start) * (at + 0.37) / _PROBES for at in range(_PROBES))


def _truncates(curve: Any, frames: Iterator[float]) -> bool:
    """A curve rounds to the nearest if its keys were inserted on the property, by a flag that Python cannot
    read. Any other curve's fractions reach the property, which truncates them.
    """
    return any(curve.evaluate(frame) % 1 for frame in frames)


def _action_end(action: Any, curves: list[Any], scene_end: float) -> float:
    """An action lasts to the scene's end if it moves on after its keys, in a way that a loop would not."""
    end = float(action.frame_range[1])
    if action.use_frame_range or scene_end <= end:
        return end
    for curve in (curve for curve in curves if not only_repeats(curve)):
        if any(curve.evaluate(frame) != curve.evaluate(end) for frame in _probes(end, scene_end)):
            return scene_end
    return end


def _actions(animation: Animation, props: list[Property]) -> Iterator[_Sequence]:
    """An action's slots play together. Where one data-block uses several, each further one stands alone."""
    found: dict[Any, dict[Any, list[tuple[Property, Track]]]] = defaultdict(lambda: defaultdict(list))
    for prop in props:
        for track in animation.tracks.get(prop, []):
            found[track.clip.action][track.clip].append((prop, track))
    for action in sorted(found, key=lambda action: action.name_full):
        groups: dict[str, dict[Property, Track]] = defaultdict(dict)
        first_clips: dict[Any, Any] = {}
        for clip in clips_of(action):
            for prop, track in found[action][clip]:
                is_first = first_clips.setdefault(track.block, clip) == clip
                groups[action.name if is_first else f"{action.name} {clip.slot.name_display}"][prop] = track
        for name, tracks in groups.items():
            end = _action_end(action, [track.curve for track in tracks.values()], animation.span[1])
            yield _Sequence(
                name, action.frame_range[0], end, {prop: tracks[prop] for prop in props if prop in tracks}
            )


class _Writer:
    def __init__(self, animation: Animation, controls: list[Control]) -> None:
        self.animation = animation
        self.controls = {control.prop: control for control in controls if control.prop}
        self.clocks = [{"control": each.name, "curve": IDENTITY_CURVE} for each in controls if not each.prop]

    def curve(self, sequence: _Sequence, prop: Property) -> Json:
        track, holds = sequence.tracks[prop], self.controls[prop].kind != "float"
        first, last = self.animation.span
        if track is None:
            return samples_json(self.animation.mixed_values(prop), first, self.animation.frame_step, holds)
        try:
            return curve_json(track.curve, is_whole=holds)
        except UnsupportedError:
            frames = range(math.floor(min(first, sequence.start)), math.ceil(max(last, sequence.end)) + 1)
            values = [track.curve.evaluate(frame) for frame in frames]
            halves = (track.curve.evaluate(frame + 0.5) for frame in frames)
            holds |= all(half == value for half, value in zip(halves, values, strict=True))
            return samples_json(values, frames[0], 1, holds)

    def track(self, sequence: _Sequence, prop: Property) -> Json:
        control, track = self.controls[prop], sequence.tracks[prop]
        entries: Json = {"control": control.name, "curve": self.curve(sequence, prop)}
        span = min(sequence.start, self.animation.span[0]), max(sequence.end, self.animation.span[1])
        if (
            track
            and control.kind != "float"
            and any(_truncates(track.curve, _probes(*each)) for each in (track.curve.range(), span))
        ):
            entries["integer"] = True
        if limits := (0, 1) if control.kind == "bool" else prop.hard_range():
            entries["range"] = [short(end) for end in limits]
        return entries

    def test_frames(self, sequence: _Sequence, track: Json) -> list[float]:
        """A sampled curve is Blender's only on its own frames, and others are tested off them."""
        frames = [sequence.start + max(sequence.end - sequence.start, 1) * share for share in _TEST_SHARES]
        if "samples" not in track["curve"]:
            return [(2 * math.floor(frame * 32) + 1) / 64 for frame in frames]
        step = track["curve"].get("step", 1)
        return sorted(
            {round(min(max(frame, sequence.start), sequence.end) / step) * step for frame in frames}
        )

    def json(self, sequence: _Sequence, name: str) -> Json:
        """Blender must be playing the sequence."""
        tracks = {prop: self.track(sequence, prop) for prop in sequence.tracks}
        wanted = {prop: self.test_frames(sequence, track) for prop, track in tracks.items()}
        frames = sorted({frame for each in wanted.values() for frame in each})
        for prop, values in record(list(tracks), frames).items():
            shown = dict(zip(frames, values, strict=True))
            tracks[prop]["test_samples"] = {
                "frames": wanted[prop],
                "values": [short(shown[frame]) for frame in wanted[prop]],
            }
        render = self.animation.scene.render
        fps = short(render.fps / render.fps_base * self.animation.frame_step)
        timing = {"fps": fps, "start": short(sequence.start), "end": short(sequence.end)}
        return {"name": name, **timing, "tracks": [*self.clocks, *tracks.values()]}


def _warn_of_strays(animation: Animation, props: list[Property], report: Report) -> None:
    for clip in animation.stray_clips:
        paths = {curve.data_path for curve in clip.curves()}
        if any(prop.address[1].removesuffix(f"[{prop.index}]") in paths for prop in props):
            slot = f", slot {quoted(clip.slot.name_display)}" if clip.slot else ""
            report.warning(
                f"action {quoted(clip.action.name)}{slot}",
                "no sequence, since nothing says which object it is for; assign it to one, and stash it",
            )


def sequences_json(scene: Any, animation: Animation, controls: list[Control], report: Report) -> list[Json]:
    """One for each action that keys a control, and one for the timeline if the NLA times or blends one."""
    writer = _Writer(animation, controls)
    props = list(writer.controls)
    _warn_of_strays(animation, props, report)
    sequences = []
    names: set[str] = set()
    actions = list(_actions(animation, props))
    with animation.as_saved():
        for action in actions:
            with playing_alone({track.block: track.clip for track in action.tracks.values() if track}):
                sequences.append(writer.json(action, unique_name(action.name, names)))
        played = {prop: animation.on_timeline[prop] for prop in props if prop in animation.on_timeline}
        if not all(played.values()):
            timeline = _Sequence(TIMELINE, *animation.span, played)
            sequences.append(writer.json(timeline, unique_name(TIMELINE, names)))
    return sequences
