"""Switches off the modifiers that would mislead the witness. What remains of each stack is judged."""

from itertools import takewhile
from typing import Any

from ..find.layout import Layout
from ..pose.stage import Stage
from ..read.nodes import Node
from ..read.properties import Property
from ..read.survey import Survey

# Modifiers that work on a surface as they find it, and read nothing else.
FINISHES = (
    "BEVEL",
    "DECIMATE",
    "EDGE_SPLIT",
    "MASK",
    "MULTIRES",
    "SOLIDIFY",
    "SUBSURF",
    "TRIANGULATE",
    "WEIGHTED_NORMAL",
    "WELD",
    "WIREFRAME",
)


def _finishes_after_skin(mesh: Any) -> list[Any]:
    """Engines skin a finished surface, where Blender finishes a skinned one."""
    last = list(takewhile(lambda each: each.type != "ARMATURE", reversed(mesh.modifiers)))
    return [each for each in last if each.type in FINISHES] if len(last) < len(mesh.modifiers) else []


def _cutters(boolean: Any) -> list[Any]:
    is_collection = boolean.operand_type == "COLLECTION" and boolean.collection
    return list(boolean.collection.all_objects if is_collection else filter(None, [boolean.object]))


def _rigid_booleans(mesh: Any, layout: Layout) -> list[Any]:
    """Where a cutter that rides along is flush with a face, rounding gives other points in each pose."""

    def bone(holder: Any) -> object:
        return seat.bone if (seat := layout.seats.get(Node(holder))) else Node(holder)

    booleans = [each for each in mesh.modifiers if each.type == "BOOLEAN" and each.show_viewport]
    return [each for each in booleans if all(bone(cutter) == bone(mesh) for cutter in _cutters(each))]


def strip_modifiers(stage: Stage, survey: Survey, layout: Layout, drawn: set[Any]) -> set[Any]:
    """Gives the cutters that were taken out of `drawn` objects. They must now be judged themselves."""
    animation = survey.animation
    meshes = [each for each in survey.contents.objects if each.modifiers]
    bound = {each.target for mesh in meshes for each in mesh.modifiers if each.type == "SURFACE_DEFORM"}
    shaping = {prop.struct for props in survey.animated.values() for prop in props if prop.kind == "float"}
    cutters: set[Any] = set()
    for mesh in set(meshes) - bound:
        for modifier in {*_finishes_after_skin(mesh), *_rigid_booleans(mesh, layout)} - shaping:
            if curve := animation.drivers.get(Property(modifier, "show_viewport")):
                stage.change(curve, "mute", True)
            stage.change(modifier, "show_viewport", False)
            cutters.update(_cutters(modifier) if modifier.type == "BOOLEAN" and mesh in drawn else ())
    return cutters
