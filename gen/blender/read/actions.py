"""Actions, their slots and NLA strips: which curves belong to which data-block, and how they play."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from .properties import id_type_of, resolve


def _is_live(curve: Any) -> bool:
    is_empty = not (len(curve.keyframe_points) or len(curve.modifiers) or len(curve.sampled_points))
    return not (is_empty or curve.mute or (curve.group and curve.group.mute))


@dataclass(frozen=True)
class Clip:
    """One data-block's part of an action: from Blender 4.4 a slot, and before that all of it."""

    action: Any
    slot: Any = None

    def curves(self) -> list[Any]:
        if self.slot is None:
            return [curve for curve in getattr(self.action, "fcurves", ()) if _is_live(curve)]
        bags = [strip.channelbag(self.slot) for layer in self.action.layers for strip in layer.strips]
        return [curve for bag in bags if bag for curve in bag.fcurves if _is_live(curve)]

    def suits(self, block: Any) -> bool:
        """Blender ties a clip to the type of data-block that first used it."""
        kind = self.slot.target_id_type if self.slot else getattr(self.action, "id_root", "")
        return kind in ("", "UNSPECIFIED", id_type_of(block))


def clips_of(action: Any) -> list[Clip]:
    return [Clip(action, slot) for slot in getattr(action, "slots", None) or [None]]


def clip_in(user: Any) -> Clip | None:
    """`user` is animation data, a strip or an Action constraint."""
    slot = getattr(user, "action_slot", None)
    return Clip(user.action, slot) if user.action and (slot or not hasattr(user, "action_slot")) else None


@dataclass(frozen=True)
class Use:
    """A clip as a data-block's active action, or in one of its strips."""

    clip: Clip
    plays: bool = False  # on the timeline; a stashed one does not
    is_plain: bool = False  # in its own time and at full weight
    span: tuple[float, float] | None = None  # a strip holds its ends outside these frames


def _is_plain(strip: Any) -> bool:
    is_retimed = strip.frame_start != strip.action_frame_start or strip.scale != 1 or strip.repeat != 1
    is_blended = strip.blend_type != "REPLACE" or strip.blend_in or strip.blend_out
    is_steered = strip.use_reverse or strip.use_animated_time or strip.use_animated_influence
    return strip.extrapolation == "HOLD" and not (
        is_retimed or is_blended or is_steered or len(strip.modifiers)
    )


def _strip_uses(strips: Any, plays: bool, is_alone: bool) -> Iterator[Use]:
    for strip in strips:
        own_plays = plays and not strip.mute
        if clip := clip_in(strip):
            yield Use(clip, own_plays, is_alone and _is_plain(strip), (strip.frame_start, strip.frame_end))
        yield from _strip_uses(strip.strips, own_plays, is_alone=False)


def uses_in(data: Any) -> list[Use]:
    """Of animation data that is not in tweak mode."""
    solo = [track for track in data.nla_tracks if track.is_solo and data.use_nla]
    uses: list[Use] = []
    for track in data.nla_tracks:
        plays = track in solo if solo else data.use_nla and not track.mute
        uses += _strip_uses(track.strips, plays, is_alone=len(track.strips) == 1)
    if clip := clip_in(data):
        settings = (data.action_influence, data.action_blend_type, data.action_extrapolation)
        uses.insert(0, Use(clip, not solo, settings == (1, "REPLACE", "HOLD")))
    return uses


@contextmanager
def outside_tweak_mode(datas: Iterable[Any]) -> Iterator[None]:
    """Tweak mode puts a strip's action in the place of the active one."""
    with ExitStack() as undo:
        for data in [data for data in datas if data.use_tweak_mode]:
            data.use_tweak_mode = False
            undo.callback(setattr, data, "use_tweak_mode", True)
        yield


def _fit(block: Any, paths: set[str]) -> float:
    """The share of the paths that the data-block has."""
    return sum(resolve(block, path, 0) is not None for path in paths) / len(paths)


class Owners:
    """Finds the data-block that an unassigned clip was made for."""

    def __init__(self, blocks: Iterable[Any], scene: Any) -> None:
        self._named: dict[str, list[Any]] = {}
        self._last_users: dict[str, list[Any]] = {}
        for block in blocks:
            self._named.setdefault(block.name, []).append(block)
            if slot := getattr(getattr(block, "animation_data", None), "last_slot_identifier", ""):
                self._last_users.setdefault(slot, []).append(block)
        armatures = [each for each in scene.objects if each.pose]
        holders = [each for each in scene.objects if len(each.keys()) or len(each.constraints)]
        self._in_scene = {scene, *holders, *armatures, *(each.data for each in armatures)}

    def _by_slot(self, clip: Clip, paths: set[str]) -> list[Any]:
        """A slot keeps its name when its object is renamed, so its last user counts for more."""

        def fitting(blocks: list[Any]) -> list[Any]:
            return [each for each in blocks if clip.suits(each) and _fit(each, paths) > 0.5]

        named = fitting(self._named.get(clip.slot.name_display, []))
        users = fitting(self._last_users.get(clip.slot.identifier, []))
        return [each for each in named if each in users] or users or named

    def find(self, clip: Clip) -> Any:
        """None where that is in doubt."""
        paths = {curve.data_path for curve in clip.curves()}
        telling = {path for path in paths if '["' in path}  # these name a bone or a custom property
        found = self._by_slot(clip, telling or paths) if clip.slot and paths else []
        if telling and not found:
            fits = {block: _fit(block, telling) for block in self._in_scene if clip.suits(block)}
            best = max(fits.values(), default=0)
            found = [block for block, fit in fits.items() if fit == best > 0.5]
        return found[0] if len(found) == 1 else None
