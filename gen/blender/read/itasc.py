"""Refuses what the iTaSC solver does beyond taking a chain's tip to its target."""

from collections.abc import Iterator
from typing import Any

from ..support.report import UnsupportedError, quoted
from .nodes import Node

_AT_THE_ORIGIN = 1e-5


def _extras(pose: Any, struct: Any, bones: list[Any]) -> Iterator[tuple[str, str]]:
    """Each with its way out."""
    if pose.ik_param.mode != "ANIMATION":
        yield "its Simulation mode, where a pose depends on the one before", "set its Mode to Animation"
    if struct.ik_type != "COPY_POSE":
        yield "the IK Type Distance", "use Copy Pose, with a Limit Distance constraint on the target"
    for kind in ("location", "rotation"):
        if getattr(struct, f"use_{kind}") and not all(getattr(struct, f"lock_{kind}_{at}") for at in "xyz"):
            yield f"a {kind} goal on some axes only", "tick all three axes"
    for bone in bones:
        if bone.use_ik_rotation_control:
            yield f"Control Rotation on bone {quoted(bone.name)}", "switch that off"
        moves_roots = getattr(pose.ik_param, "translate_root_bones", True)  # Blender 3.4 always does
        if moves_roots and not bone.parent and bone.bone.head_local.length > _AT_THE_ORIGIN:
            yield (
                f"Translate Roots, which moves bone {quoted(bone.name)} to the armature's origin",
                "give that bone a parent",
            )


def check_itasc(struct: Any, chain: list[Node], pose: Any) -> None:
    """`struct` is an IK constraint, and `pose` its armature's."""
    if pose.ik_solver != "ITASC":
        return
    for extra, way_out in _extras(pose, struct, [node.bone for node in chain]):
        raise UnsupportedError(
            f"the iTaSC solver is not supported with {extra};"
            f" {way_out}, or set the armature's IK Solver to Standard"
        )
