"""Seeded random rigs: built and posed by Blender, then compiled and compared.

A feature is one named thing that a rig may use. Each module imported here registers some; none of them
imports bpy, so that the features can be listed outside Blender.
"""

from . import (  # noqa: F401
    animation,
    constraints,
    deformers,
    drivers,
    folded_constraints,
    ground,
    ik,
    itasc,
    linkages,
    outputs,
    paths,
    skeletons,
)
