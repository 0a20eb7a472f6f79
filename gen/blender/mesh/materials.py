"""Readies the materials for the glTF exporter."""

from typing import Any

import bpy

from ..attempt import Attempt
from .colours import make_colour_plain
from .shown import add_object

_EMISSION_SOCKETS = {
    "BSDF_PRINCIPLED": ("Emission Color" if bpy.app.version >= (4, 0) else "Emission", "Emission Strength"),
    "EMISSION": ("Color", "Strength"),
}


def _keep_emission(material: Any) -> None:
    """glTF holds only the product of colour and strength, so a lamp that is off would lose its colour."""
    nodes = material.node_tree.nodes if material.node_tree else ()
    shaders = [node for node in nodes if node.type in _EMISSION_SOCKETS and node.outputs[0].is_linked]
    if not shaders:
        return
    shader = min(shaders, key=lambda node: node.type != "EMISSION")
    colour, strength = (shader.inputs[name] for name in _EMISSION_SOCKETS[shader.type])
    if not strength.is_linked:
        tint = (1, 1, 1) if colour.is_linked else colour.default_value[:3]
        material["rigc_emission"] = [*map(float, tint), strength.default_value]
        material.node_tree.animation_data_clear()
        strength.default_value = 1  # or a texture for it is dropped


def prepare_materials(rig: Attempt) -> None:
    """Those that only a variant uses each get a triangle, since the exporter skips what nothing shows."""
    driven = {setting.owner for setting in rig.settings.kept if setting.kind == "material"}
    finishes = rig.map.get("variants", {}).get("finishes", [])
    spare = {name for finish in finishes for slot, name in finish["materials"].items() if name != slot}
    for material in bpy.data.materials:
        if material.name in driven:
            _keep_emission(material)
        make_colour_plain(material)
        if material.name in spare:
            mesh = bpy.data.meshes.new("swatch")
            mesh.from_pydata([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [], [(0, 1, 2)])
            mesh.uv_layers.new()
            mesh.materials.append(material)
            add_object("swatch", mesh)
