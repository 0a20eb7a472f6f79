"""Gives a copy of a skinned mesh an armature of its own, so that the glTF exporter writes its weights."""

from collections import defaultdict
from typing import Any

import bpy

from ..read.vertices import LEAST_WEIGHT
from ..support.arrays import Array
from ..support.report import Report
from .shown import add_object

_MOST_BONES = 8  # of one vertex; no engine takes more

Shares = list[tuple[int, float]]  # of one vertex: bones, by their place in a pose, and weights


def vertex_shares(weights: Array, count: int, carrier: int) -> list[Shares]:
    """`weights` are as `Claims.weights` gives them. A vertex without any stays with `carrier`."""
    weighed: list[Shares] = [[] for _ in range(count)]
    for vertex, bone, weight in weights.tolist():
        weighed[int(vertex)].append((int(bone), weight))
    return [
        each if sum(weight for _, weight in each) > LEAST_WEIGHT else [(carrier, 1.0)] for each in weighed
    ]


def _add_skeleton(names: list[str]) -> Any:
    skeleton = add_object("skeleton", bpy.data.armatures.new("skeleton"))
    bpy.context.view_layer.objects.active = skeleton
    bpy.ops.object.mode_set(mode="EDIT")
    for name in names:
        skeleton.data.edit_bones.new(name).tail = (0, 1, 0)
    bpy.ops.object.mode_set(mode="OBJECT")
    return skeleton


def bind(copy: Any, shares: list[Shares], place: str, report: Report) -> list[int]:
    """Gives the bones behind the joints, which are named "0", "1" and so on."""
    vertices: dict[tuple[int, float], list[int]] = defaultdict(list)
    for index, own in enumerate(shares):
        if len(own) > _MOST_BONES:
            report.warning(place, f"a vertex keeps only its {_MOST_BONES} heaviest bones; use Limit Total")
        kept = sorted(own, key=lambda share: -share[1])[:_MOST_BONES]
        total = sum(weight for _, weight in kept)
        for bone, weight in kept:
            vertices[bone, weight / total].append(index)
    bones = sorted({bone for bone, _ in vertices})
    copy.vertex_groups.clear()
    groups = {bone: copy.vertex_groups.new(name=str(joint)) for joint, bone in enumerate(bones)}
    for (bone, weight), indices in vertices.items():
        groups[bone].add(indices, weight, "ADD")
    skeleton = _add_skeleton([group.name for group in groups.values()])
    copy.parent = copy.modifiers.new("skin", "ARMATURE").object = skeleton
    return bones
