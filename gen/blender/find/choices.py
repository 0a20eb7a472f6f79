"""Controls that the user names: with --control, or with a mark in the file."""

import math
import re
from dataclasses import dataclass
from typing import Any

import bpy

from ..read.nodes import GROUPS, Node, component_name, is_locked
from ..read.properties import Property, resolve
from ..read.survey import Survey
from ..support.report import Report, UnsupportedError, quoted
from ..support.rules import CHANNEL_DEFAULTS

HANDLE_MARK = "rigc_handle"

Range = tuple[float, float]

_CHANNEL = re.compile(
    rf"(?P<name>rotation|{'|'.join(CHANNEL_DEFAULTS)})(?:\.(?P<axis>[wxyz])|\[(?P<index>\d)\])?"
)
_DATA_PATH = re.compile(r'(?:bpy\.data\.)?(?P<collection>\w+)\["(?P<name>(?:[^"\\]|\\.)*)"\]\.?(?P<path>.+)')


@dataclass(frozen=True)
class Choice:
    """Why a property is a control."""

    reason: str
    range: Range | None = None
    is_explicit: bool = False


def _split_range(text: str) -> tuple[str, Range | None]:
    head, equals, tail = text.rpartition("=")
    if not equals or ":" not in tail:
        return text, None
    try:
        low, high = map(float, tail.split(":"))
    except ValueError:
        low = high = math.nan
    if not (math.isfinite(low + high) and low < high):
        raise UnsupportedError(f"{quoted(tail)} is not a range; write min:max, with min below max")
    return head, (low, high)


def _channels(survey: Survey, node: Node, text: str) -> list[Property]:
    """`text` is such as location, rotation.x or scale[1]. Empty, it means location and rotation."""
    if not text:
        names, match = [node.channel_name(group) for group in GROUPS[:2]], None
    elif match := _CHANNEL.fullmatch(text):
        names = [node.channel_name("rotation") if match["name"] == "rotation" else match["name"]]
    else:
        raise UnsupportedError(
            f"{quoted(text)} is not a channel; write location, rotation or scale, and maybe .x"
        )
    props = [prop for prop in node.channels_in_use() if prop.name in names and not survey.driver(prop)]
    if match and match["axis"]:
        props = [prop for prop in props if component_name(prop) == match["axis"]]
    elif match and match["index"]:
        props = [prop for prop in props if prop.index == int(match["index"])]
    else:
        props = [prop for prop in props if not is_locked(prop)]
    if not props:
        raise UnsupportedError(
            f"{node.place} has no free {text or 'location or rotation'}: it is driven, locked, or not in use"
        )
    return props


def is_barred(node: Node) -> bool:
    """Marked as never a handle."""
    return node.struct.get(HANDLE_MARK) in (0, "none")


def marked_nodes(scene: Any) -> list[Node]:
    nodes = [node for each in scene.objects for node in (Node(each), *Node(each).bones())]
    return [node for node in nodes if HANDLE_MARK in node.struct and not is_barred(node)]


def read_marks(survey: Survey, nodes: list[Node], report: Report) -> dict[Property, Choice]:
    chosen: dict[Property, Choice] = {}
    for node in nodes:
        mark = node.struct[HANDLE_MARK]
        words = mark.replace(",", " ").split() if isinstance(mark, str) else []
        try:
            for text, span in map(_split_range, words or [""]):
                chosen |= dict.fromkeys(
                    _channels(survey, node, text), Choice("marked", span, is_explicit=True)
                )
        except UnsupportedError as error:
            report.error(f"{node.place}, property {quoted(HANDLE_MARK)}", str(error))
    return chosen


def _by_node_name(survey: Survey, text: str) -> list[Property]:
    """The longest name wins, as names have dots too; then a bone wins over an object."""
    matches = []
    for own in map(Node, sorted(survey.scene.objects, key=lambda each: each.name_full)):
        names = [(f"{own.name}.{bone.name}", bone) for bone in own.bones()] + [(f"{own.name} (object)", own)]
        names += [(node.name, node) for node in (*own.bones(), own)]
        matches += [(name, node) for name, node in names if text == name or text.startswith(name + ".")]
    if not matches:
        return []
    name, node = max(matches, key=lambda match: (len(match[0]), bool(match[1].bone)))
    if sum(other == name and bool(each.bone) for other, each in matches) > 1:
        raise UnsupportedError(
            f"several armatures have this bone; write it as {quoted(f'{node.object.name}.{text}')}"
        )
    return _channels(survey, node, text[len(name) + 1 :])


def _by_data_path(survey: Survey, text: str) -> list[Property]:
    match = _DATA_PATH.fullmatch(text)
    if match is None:
        return []
    blocks = getattr(bpy.data, match["collection"], None)
    name = bpy.utils.unescape_identifier(match["name"])
    block = blocks.get(name) if isinstance(blocks, bpy.types.bpy_prop_collection) else None
    prop = resolve(block, match["path"]) if block else None
    if prop is None or prop.kind not in ("float", "int", "bool"):
        raise UnsupportedError("there is no number at this path")
    if survey.driver(prop):
        raise UnsupportedError("this property is driven; name what its driver reads")
    return [prop]


def _by_property_name(survey: Survey, text: str) -> list[Property]:
    read = survey.feeding(survey.animation.drivers)
    return [
        prop
        for prop in read
        if prop.is_user_defined and text in (prop.name, prop.label) and not survey.driver(prop)
    ]


def read_specs(survey: Survey, specs: tuple[str, ...], report: Report) -> dict[Property, Choice]:
    chosen: dict[Property, Choice] = {}
    for spec in specs:
        try:
            text, span = _split_range(spec)
            props = (
                _by_property_name(survey, text) or _by_data_path(survey, text) or _by_node_name(survey, text)
            )
            if not props:
                raise UnsupportedError("no bone, object or property that a driver reads has this name")
            chosen |= dict.fromkeys(props, Choice("--control", span, is_explicit=True))
        except UnsupportedError as error:
            report.error(f"--control {quoted(spec)}", str(error))
    return chosen
