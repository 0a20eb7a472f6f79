"""Has Blender play animation, in a scene of its own, so that the user's scene stays on its frame."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import bpy

from .actions import Clip
from .properties import Property, id_type_of


def _copy_by_driver(probe: Any, index: int, block: Any, path: str) -> None:
    curve = probe.driver_add('["values"]', index)
    curve.keyframe_points.clear()  # they would snap
    curve.driver.type = "SUM"
    target = curve.driver.variables.new().targets[0]
    target.id_type = id_type_of(block)
    target.id, target.data_path = block, path


def _new_scene(owner: Any) -> Any:
    """A scene's keys play only in that scene, so for those of `owner` this is its copy."""
    if owner is None:
        return bpy.data.scenes.new("rigc playback")
    scene = owner.copy()
    scene.render.frame_map_old = scene.render.frame_map_new
    for child in list(scene.collection.children):
        scene.collection.children.unlink(child)
    return scene


def _record_in(owner: Any, props: list[Property], frames: Sequence[float]) -> dict[Property, list[float]]:
    scene, probe = _new_scene(owner), bpy.data.objects.new("rigc probe", None)
    try:
        scene.collection.objects.link(probe)
        probe["values"] = [0.0] * len(props)
        for index, (block, path) in enumerate(prop.address for prop in props):
            _copy_by_driver(probe, index, scene if block == owner else block, path)
        rows = []
        for frame in frames:
            scene.frame_set(math.floor(frame), subframe=frame - math.floor(frame))
            rows.append(probe.evaluated_get(scene.view_layers[0].depsgraph)["values"].to_list())
    finally:
        bpy.data.batch_remove([probe, scene])
    return {prop: [row[index] for row in rows] for index, prop in enumerate(props)}


def record(props: Iterable[Property], frames: Sequence[float]) -> dict[Property, list[float]]:
    """Each property's values at these frames. Blender evaluates copies, and leaves the file's own values."""
    groups: dict[Any, list[Property]] = {}
    for prop in props:
        block = prop.struct.id_data
        groups.setdefault(block if isinstance(block, bpy.types.Scene) else None, []).append(prop)
    return {
        prop: values
        for owner, group in groups.items()
        for prop, values in _record_in(owner, group, frames).items()
    }


def _change(undo: ExitStack, struct: Any, **settings: Any) -> None:
    for name, value in settings.items():
        if (before := getattr(struct, name)) != value:
            undo.callback(setattr, struct, name, before)
            setattr(struct, name, value)


@contextmanager
def unmuted(curves: Iterable[Any]) -> Iterator[None]:
    with ExitStack() as undo:
        for curve in curves:
            _change(undo, curve, mute=False)
        yield


@contextmanager
def playing_alone(clips: dict[Any, Clip]) -> Iterator[None]:
    """Makes each clip the only animation of its data-block, which must not be in tweak mode."""
    with ExitStack() as undo:
        for block, clip in clips.items():
            if not block.animation_data:
                block.animation_data_create()
                undo.callback(block.animation_data_clear)
            data = block.animation_data
            if clip.slot:  # a change of action changes these too
                undo.callback(setattr, data, "last_slot_identifier", data.last_slot_identifier)
                undo.callback(setattr, data, "action_slot_handle", data.action_slot_handle)
            _change(undo, data, action=clip.action, use_nla=False, action_influence=1.0)
            _change(undo, data, action_blend_type="REPLACE")
            if clip.slot:
                data.action_slot = clip.slot
        yield
