"""Rig space: the space of the one still armature, or else the world's, in metres."""

import math
from typing import Any

from ..read.nodes import Node
from ..support import frames
from ..support.frames import Frame

_LARGEST_EXTENT = 50  # units; an armature that is larger, and scaled down, was not modelled in metres


def metres_per_unit(scene: Any) -> float:
    settings = scene.unit_settings
    return 1.0 if settings.system == "NONE" else float(settings.scale_length)


def _is_in_metres(armature: Node, scene: Any) -> bool:
    """Whether its own space will do. Any scale of the object is taken for the placing of a model in metres,
    except where the scene's unit or the armature's size tells otherwise."""
    frame, unit = armature.world_frame(), metres_per_unit(scene)
    if not frames.is_invertible(frame):
        return False
    scale = abs(frames.determinant(frame)) ** (1 / 3)
    if unit != 1:
        return math.isclose(scale * unit, 1, rel_tol=1e-5)
    return scale > 0.5 or all(bone.tail_local.length < _LARGEST_EXTENT for bone in armature.object.data.bones)


class RigSpace:
    def __init__(self, scene: Any, still_armature: Node | None = None) -> None:
        self.armature = still_armature if still_armature and _is_in_metres(still_armature, scene) else None
        in_world = frames.uniform_scale(1 / metres_per_unit(scene))
        self.world = self.armature.world_frame() if self.armature else in_world
        self.from_world = frames.inverse(self.world)

    def frame_now(self, node: Node) -> Frame:
        return (
            frames.IDENTITY if node == self.armature else frames.product(self.from_world, node.world_frame())
        )

    def length_now(self, chain: list[Node]) -> float:
        return sum(bone.length * math.hypot(*self.frame_now(bone)[1]) for bone in chain)
