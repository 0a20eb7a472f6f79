"""Gives a plain colour to the node materials that the glTF exporter would leave white.

That exporter knows only a Principled BSDF whose base colour is a number, an image or a colour attribute.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..support.arrays import Array

_GREY = np.full(3, 0.5)  # the mean of a procedural texture
_DEEPEST = 12  # nodes; it bounds the work on a tree of many branches
_PAINTED = ("TEX_IMAGE", "VERTEX_COLOR", "ATTRIBUTE")
_MIXERS = ("MIX_SHADER", "ADD_SHADER")
_UNLIT = ("BSDF_TRANSPARENT", "EMISSION", "BACKGROUND", "HOLDOUT")
_METALS = ("BSDF_GLOSSY", "BSDF_ANISOTROPIC", "BSDF_METALLIC")


@dataclass(frozen=True)
class _Place:
    """A socket, inside these group nodes."""

    socket: Any
    groups: tuple[Any, ...] = ()
    depth: int = 0

    def inputs(self, *types: str) -> list["_Place"]:
        found = (each for each in self.socket.node.inputs if each.enabled and each.type in types)
        return [_Place(each, self.groups, self.depth + 1) for each in found]

    def source(self) -> "_Place":
        """The output that feeds it, through groups and reroutes, or else the input that holds its value."""
        link = next((each for each in self.socket.links if each.is_valid and not each.is_muted), None)
        if not link:
            return self
        node, wire, groups = link.from_node, link.from_socket.identifier, self.groups
        if node.type == "REROUTE":
            return _Place(node.inputs[0], groups, self.depth).source()
        if node.type == "GROUP" and node.node_tree:
            ends = [each for each in node.node_tree.nodes if getattr(each, "is_active_output", False)]
            sockets, groups = [socket for end in ends for socket in end.inputs], (*groups, node)
        elif node.type == "GROUP_INPUT" and groups:
            sockets, groups = list(groups[-1].inputs), groups[:-1]
        else:
            sockets = []
        onward = next((each for each in sockets if each.identifier == wire), None)
        return (
            _Place(onward, groups, self.depth).source()
            if onward
            else _Place(link.from_socket, groups, self.depth)
        )


def _mixed(place: _Place, first: Array, second: Array) -> Array:
    factors = place.inputs("VALUE")
    share = np.clip(_mean(factors[0]).mean(), 0, 1) if factors else 0.5
    blends = {"MULTIPLY": first * second, "ADD": first + second, "SUBTRACT": first - second}
    return np.asarray(
        first + share * (blends.get(getattr(place.socket.node, "blend_type", ""), second) - first)
    )


def _mean(wanted: _Place) -> Array:
    """Roughly what an input is over the whole surface, as red, green and blue."""
    place = wanted.source()
    node = place.socket.node
    if not place.socket.is_output or node.type in ("RGB", "VALUE"):
        return np.resize(np.array(getattr(place.socket, "default_value", 0), float), 3)
    if place.depth > _DEEPEST:
        return _GREY
    if node.type == "VALTORGB":
        factor = place.inputs("VALUE")[0]
        samples = np.linspace(0.25, 0.75, 9) if factor.socket.is_linked else [factor.socket.default_value]
        return np.asarray(np.mean([node.color_ramp.evaluate(at)[:3] for at in samples], axis=0))
    colours = [_mean(each) for each in place.inputs("RGBA")[:2]] if place.socket.type == "RGBA" else []
    if len(colours) == 2:
        return _mixed(place, *colours) if node.type in ("MIX", "MIX_RGB") else (colours[0] + colours[1]) / 2
    return colours[0] if colours else _GREY


def _is_painted(wanted: _Place) -> bool:
    place = wanted.source()
    if not place.socket.is_output or place.depth > _DEEPEST:
        return False
    return place.socket.node.type in _PAINTED or any(map(_is_painted, place.inputs("RGBA", "SHADER")))


def _surfaces(wanted: _Place, share: float = 1) -> Iterator[tuple[float, _Place]]:
    """The shaders that reach an input, each with its share of the mix."""
    place = wanted.source()
    if not place.socket.is_output or place.depth > _DEEPEST:
        return
    if place.socket.node.type not in _MIXERS:
        yield share, place
        return
    second = float(_mixed(place, np.zeros(3), np.ones(3))[0])
    for inner, own in zip(place.inputs("SHADER"), (1 - second, second), strict=True):
        yield from _surfaces(inner, share * own)


def _setting(shader: _Place, name: str, default: float) -> float:
    found = [each for each in shader.inputs("VALUE") if each.socket.name == name]
    return float(_mean(found[0]).mean()) if found else default


def _add_principled(tree: Any, shader: _Place, colour: _Place) -> Any:
    principled, kind = tree.nodes.new("ShaderNodeBsdfPrincipled"), shader.socket.node.type
    principled.inputs["Metallic"].default_value = _setting(shader, "Metallic", kind in _METALS)
    roughness = 1.0 if kind == "BSDF_DIFFUSE" else _setting(shader, "Roughness", 0.5)
    principled.inputs["Roughness"].default_value = roughness
    if _is_painted(colour) and not colour.source().groups:
        tree.links.new(colour.source().socket, principled.inputs["Base Color"])
    return principled


def make_colour_plain(material: Any) -> None:
    tree = material.node_tree
    output = tree and (tree.get_output_node("EEVEE") or tree.get_output_node("CYCLES"))
    if not output:
        return
    surface = output.inputs["Surface"]
    every = list(_surfaces(_Place(surface)))
    lit = [
        (share, shader, colours[0])
        for share, shader in every
        if shader.socket.node.type not in _UNLIT and (colours := shader.inputs("RGBA"))
    ]
    if not lit:
        return
    _, shader, colour = max(lit, key=lambda each: each[0])
    principled = shader.socket.node
    is_known = principled.type == "BSDF_PRINCIPLED"
    if is_known and _is_painted(colour):
        return
    mean = np.average([_mean(each) for *_, each in lit], axis=0, weights=[share + 1e-9 for share, *_ in lit])
    if is_known and not shader.groups and len(lit) == 1:
        for link in colour.socket.links:
            tree.links.remove(link)
    else:
        principled = _add_principled(tree, shader, colour)
        # A lamp or a cut-out beside the shader stays, where the exporter can see it.
        stays = len(every) > len(lit) == 1 and not shader.groups
        for socket in [link.to_socket for link in shader.socket.links] if stays else [surface]:
            tree.links.new(principled.outputs[0], socket)
    principled.inputs["Base Color"].default_value = (*np.clip(mean, 0, 1), 1)
