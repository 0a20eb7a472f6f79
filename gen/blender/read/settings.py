"""The driven numbers that move no bone: shape keys, visibility, materials, lights and modifiers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import bpy

from ..support.graphs import reachable
from .nodes import node_of
from .properties import Property, path_steps
from .survey import Survey


@dataclass(frozen=True)
class Setting:
    """`kind`, `owner` and `item` are the map's."""

    prop: Property
    kind: str
    owner: str
    item: str
    objects: tuple[Any, ...]  # those that it shows on


def _trees(tree: Any) -> list[Any]:
    """With the groups inside it."""

    def groups(each: Any) -> list[Any]:
        return [inner for node in each.nodes if (inner := getattr(node, "node_tree", None))]

    return reachable([tree], groups) if tree else []


def _item(prop: Property) -> str:
    """A node's socket goes by the name in the editor, and a main shader's needs no more."""
    socket, tree = prop.struct, prop.struct.id_data
    if not isinstance(socket, bpy.types.NodeSocket):
        return prop.label
    is_main = tree.is_embedded_data and socket.node.type in ("BSDF_PRINCIPLED", "EMISSION")
    group = [] if tree.is_embedded_data else [tree.name]
    node = [] if is_main else [socket.node.label or socket.node.name]
    return ".".join([*group, *node, socket.name]) + ("" if prop.index is None else f"[{prop.index}]")


def _is_shown_key(holder: Any, prop: Property) -> bool:
    keys, block = prop.struct.id_data, prop.struct
    if prop.name != "value" or not isinstance(block, bpy.types.ShapeKey):
        return False
    return (
        keys.use_relative and block != keys.reference_key and not (block.mute or holder.show_only_shape_key)
    )


class _Reader:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._drivers = survey, survey.animation.drivers

    def driven(self, *blocks: Any) -> list[Property]:
        props = (prop for block in blocks for prop in self._survey.animated.get(block, ()))
        return [prop for prop in dict.fromkeys(props) if prop in self._drivers and prop.kind != "enum"]

    def of_look(self, block: Any) -> list[Property]:
        """Of a material or a light."""
        props = self.driven(block, *_trees(block.node_tree))
        return [prop for prop in props if not prop.is_user_defined]

    def of_itself(self, holder: Any) -> Iterator[Setting]:
        for prop in self.driven(holder):
            steps = path_steps(self._drivers[prop].data_path)
            if len(steps) > 2 and steps[0]["name"] == "modifiers" and steps[1]["key"] is not None:
                modifier = bpy.utils.unescape_identifier(steps[1]["key"])
                is_socket = prop.name == "value" and len(steps) > 3  # of geometry nodes, from Blender 5.2
                name = prop.label.replace("value", steps[-2][0].lstrip(".")) if is_socket else prop.label
                yield Setting(prop, "modifier", holder.name, f"{modifier}.{name}", (holder,))
            elif (
                prop.struct == holder
                and not prop.is_custom
                and prop.name in ("hide_viewport", "hide_render", "color")
            ):
                yield Setting(
                    prop, "number" if prop.name == "color" else "hidden", holder.name, prop.label, (holder,)
                )

    def of_object(self, holder: Any) -> Iterator[Setting]:
        yield from self.of_itself(holder)
        for prop in self.driven(getattr(holder.data, "shape_keys", None)):
            if _is_shown_key(holder, prop):
                yield Setting(prop, "shape_key", holder.name, prop.struct.name, (holder,))
        for prop in self.of_look(holder.data) if holder.type == "LIGHT" else ():
            yield Setting(prop, "light", holder.name, _item(prop), (holder,))
        for modifier in holder.modifiers:
            for prop in self.driven(*_trees(getattr(modifier, "node_group", None))):
                yield Setting(prop, "modifier", holder.name, _item(prop), (holder,))

    def of_materials(self) -> Iterator[Setting]:
        users: dict[Any, list[Any]] = {}
        for holder in self._survey.contents.objects:
            for slot in holder.material_slots:
                users.setdefault(slot.material, []).append(holder)
        for material in filter(None, users):
            for prop in self.of_look(material):
                yield Setting(prop, "material", material.name, _item(prop), tuple(users[material]))

    def measurements(self) -> Iterator[Setting]:
        """The driven custom properties that no driver reads."""
        objects = self._survey.contents.objects
        holders: dict[Any, tuple[Any, ...]] = {self._survey.scene: ()}
        holders |= {block: (each,) for each in objects for block in (each, each.data) if block}
        props = [prop for prop in self.driven(*holders) if prop.is_user_defined]
        props = [prop for prop in props if not self._drivers[prop].data_path.startswith("modifiers[")]
        drivers = filter(None, map(self._survey.driver, self._drivers if props else ()))
        read = {each for driver in drivers for each in driver.variables.values()}
        for prop in (prop for prop in props if prop not in read):
            owner = node.name if (node := node_of(prop.struct)) else prop.struct.id_data.name
            yield Setting(prop, "number", owner, prop.label, holders[prop.struct.id_data])


def driven_settings(survey: Survey) -> list[Setting]:
    """Of the whole scene, whatever drives them."""
    reader = _Reader(survey)
    own = [setting for holder in survey.contents.objects for setting in reader.of_object(holder)]
    return [*reader.measurements(), *own, *reader.of_materials()]
