"""Checks that a bone carries the normal of a skinned vertex group as it would a plane's.

Blender makes that normal anew from the deformed faces. Under an uneven scale the two agree only where the
faces are flat, or symmetric about the axes of the scale.
"""

import math
from typing import Any

import numpy as np
from mathutils import Vector

from ..find.exclusions import Fault
from ..read.nodes import Node
from ..read.survey import Survey
from ..read.vertices import Vertices, group_mean
from ..support.report import quoted
from ..support.rules import TOLERANCE
from .poser import Poser
from .poses import Sample


def _is_distorted(group: Vertices, graph: Any) -> bool:
    """In the pose last evaluated."""
    mesh, (carrier,), members = group.mesh.object, group.carriers(), dict(group.members)
    if not carrier.bone:
        return False
    to_armature = carrier.object.matrix_world.inverted_safe() @ mesh.matrix_world
    deformation = carrier.bone.matrix @ carrier.bone.bone.matrix_local.inverted()
    own = (to_armature.inverted_safe() @ deformation @ to_armature).to_3x3()
    sizes = np.linalg.svd(np.nan_to_num(own), compute_uv=False)
    if own.determinant() > 0 and math.isclose(min(sizes), max(sizes), rel_tol=1e-5):
        return False
    carried = own.inverted_safe().transposed() @ Vector(group_mean(mesh.data, members, "normal"))
    shown = Vector(group_mean(mesh.evaluated_get(graph).data, members, "normal"))
    return bool((carried.normalized() - shown.normalized()).length > TOLERANCE[1])


def normal_faults(poser: Poser, survey: Survey, members: list[Node], samples: list[Sample]) -> list[Fault]:
    groups = [
        (node, group)
        for node in members
        for constraint in survey[node].constraints
        for group in constraint.vertices.values()
        if group.skin and group.gives_normal
    ]
    distorted: dict[Node, Vertices] = {}
    for sample in samples if groups else ():
        poser.evaluate(sample.values)
        graph = poser.stage.view_layer.depsgraph
        distorted |= {node: group for node, group in groups if _is_distorted(group, graph)}
    return [
        Fault(
            node,
            node.place,
            f"it takes its orientation from a vertex group of {quoted(group.mesh.name)}, but"
            f" {group.carriers()[0].place} distorts the faces there by an uneven or negative scale; scale"
            " that bone evenly, or target a bone or an Empty instead",
        )
        for node, group in distorted.items()
    ]
