"""Holds the mesh to a number of vertices that a web page can carry."""

from dataclasses import dataclass, replace
from typing import Any

import bpy

from ..support.report import Report, listed, quoted
from .shown import Shown, add_object

_SMALL = 1000  # vertices; a mesh with fewer gains little by decimating, and loses its shape


@dataclass(frozen=True)
class Budget:
    vertices: int
    decimates: bool


def _decimated(meshes: list[Any], ratio: float) -> dict[Any, Any]:
    holders = [add_object("decimated", mesh) for mesh in meshes]
    for holder in holders:
        holder.shape_key_clear()
        holder.modifiers.new("Decimate", "DECIMATE").ratio = ratio
    graph = bpy.context.evaluated_depsgraph_get()
    results = {
        mesh: holder.evaluated_get(graph).data.copy() for mesh, holder in zip(meshes, holders, strict=True)
    }
    for mesh, result in results.items():
        for slot, material in enumerate(mesh.materials):
            result.materials[slot] = material
    bpy.data.batch_remove(holders)
    return results


def within_budget(shown: list[Shown], keyed: set[Any], budget: Budget, report: Report) -> list[Shown]:
    """Instances of one mesh count once. The `keyed` objects have shape keys, which need every vertex."""
    names = {each.mesh: each.source.name for each in shown}
    sizes = {mesh: len(mesh.vertices) for mesh in names}
    total = sum(sizes.values())
    if total <= budget.vertices:
        return shown
    whole = {each.mesh for each in shown if each.source in keyed or sizes[each.mesh] < _SMALL}
    large = [mesh for mesh in sizes if mesh not in whole]
    room = budget.vertices - sum(sizes[mesh] for mesh in whole)
    if budget.decimates and room > 0:
        fewer = _decimated(large, room / sum(sizes[mesh] for mesh in large))
        left = budget.vertices - room + sum(len(mesh.vertices) for mesh in fewer.values())
        report.note("mesh", f"decimated from {total:,} vertices to {left:,}")
        return [replace(each, mesh=fewer.get(each.mesh, each.mesh)) for each in shown]

    largest = [
        f"{quoted(names[mesh])} ({sizes[mesh]:,})" for mesh in sorted(sizes, key=lambda each: -sizes[each])
    ]
    remedy = "--decimate has Blender's Decimate reduce it" if room > 0 else "hide some objects in Blender"
    report.error(
        "mesh",
        f"it has {total:,} vertices, and a page holds {budget.vertices:,}; the most are in"
        f" {listed(largest[:3])}; {remedy}, and --force keeps them all",
    )
    report.refuse_on_errors()
    return shown
