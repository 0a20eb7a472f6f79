"""Takes copies of the geometry that Blender shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from ..attempt import Attempt
from ..find.instances import source_of
from ..read.nodes import Node
from ..support.arrays import Array


@dataclass(frozen=True)
class Shown:
    owner: Any  # the object in the scene
    source: Any  # the owner, or what it instances
    is_instance: bool
    face: int  # of an instance on a face
    matrix: Array  # to the world
    mesh: Any  # a copy, which all that show the same geometry share

    @property
    def lineage(self) -> list[Any]:
        """The source, the owner, and what each hangs on, nearest first."""
        return list(dict.fromkeys([*_lineage(self.source), *_lineage(self.owner)]))


def _lineage(item: Any) -> list[Any]:
    return [item, *(node.object for node in Node(item).ancestors())]


def points_of(mesh: Any) -> Array:
    points = np.empty(3 * len(mesh.vertices), np.float32)
    mesh.vertices.foreach_get("co", points)
    return points.reshape(-1, 3).astype(float)


def part_objects(rig: Attempt) -> set[Any]:
    members = [member for group in rig.map.get("part_groups", {}).get("groups", []) for member in group]
    names = {name for member in members for name in (member["part"], *member.get("links", []))}
    return {each for each in rig.contents.objects if each.name in names}


def _switched_objects(rig: Attempt) -> set[Any]:
    """Those that a part group or an output shows and hides. A Boolean's cutter under a part stays hidden."""
    parts = part_objects(rig)
    solid = [each for each in rig.contents.objects if each.display_type not in ("WIRE", "BOUNDS")]
    in_parts = {each for each in solid if not parts.isdisjoint(_lineage(each))}
    return in_parts | rig.settings.objects("hidden")


def _stop_hiding(item: Any) -> None:
    for curve in item.animation_data.drivers if item.animation_data else ():
        curve.mute |= curve.data_path in ("hide_viewport", "hide_render")
    item.hide_viewport = item.hide_render = False


def _undo_skins(rig: Attempt) -> None:
    """Switches off the Armature modifiers that the engine stands in for."""
    armatures = {node.object for node in map(source_of, rig.poser.reader.parts) if node.bone}
    meshes = [mesh for each in armatures for mesh in rig.contents.skins.get(each, ())]
    rig.poser.stage.undo_skins(meshes, armatures)


def prepare(rig: Attempt) -> set[Any]:
    """Gives the objects to draw: what both a viewport and a render show, and all that the rig switches."""
    stage, switched = rig.poser.stage, _switched_objects(rig)
    for item in switched:
        _stop_hiding(item)
    stage.update()
    stage.reveal(sorted(switched & rig.contents.own, key=lambda each: each.name_full))
    _undo_skins(rig)
    seen = (each for each in stage.view_layer.objects if each.visible_get(view_layer=stage.view_layer))
    return {each for each in seen if not each.hide_render} - rig.contents.widgets


def _copy(evaluated: Any, materials: list[Any]) -> Any:
    mesh = evaluated.data.copy()
    for index, material in enumerate(materials[: len(mesh.materials)]):
        mesh.materials[index] = material
    return mesh


def shown_meshes(graph: Any, drawn: set[Any]) -> Iterator[Shown]:
    """Of the objects, and of what they instance."""
    copies: dict[tuple[Any, ...], Any] = {}
    for instance in graph.object_instances:
        evaluated = instance.object
        owner, source = (instance.parent if instance.is_instance else evaluated).original, evaluated.original
        # The surface of a curve or text also comes as an instance of type MESH.
        is_drawn = owner in drawn and not source.hide_render
        if owner.is_instancer and not instance.is_instance:
            is_drawn &= owner.show_instancer_for_render
        elif not instance.is_instance and owner.parent and owner.parent.instance_type in ("VERTS", "FACES"):
            is_drawn = False  # a render shows only its instances
        if is_drawn and evaluated.type == "MESH" and evaluated.data.polygons:
            materials = [slot.material and slot.material.original for slot in evaluated.material_slots]
            key = (evaluated.data.as_pointer(), *materials)
            if key not in copies:
                copies[key] = _copy(evaluated, materials)
            matrix, face = np.array(instance.matrix_world), instance.persistent_id[0]
            yield Shown(owner, source, instance.is_instance, face, matrix, copies[key])


def add_object(name: str, data: Any) -> Any:
    item = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(item)
    return item
