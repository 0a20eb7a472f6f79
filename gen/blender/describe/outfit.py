"""How the machine is dressed: its mesh, variants and part groups, which custom properties declare."""

from collections.abc import Iterator
from typing import Any

import bpy

from ..find.choices import Choice
from ..find.exclusions import Exclusions
from ..read.contents import Contents
from ..read.nodes import Node
from ..read.properties import Property, describe, resolve
from ..support.floats import short
from ..support.jsontext import Json, without_defaults
from ..support.report import Report, listed, quoted
from ..support.rules import DEFAULTS

_VARIANT = "rigc_variant:"
_DEFAULT_VARIANT = "rigc_default_variant"
_PARTS = "rigc_parts:"
_FADE_TIME = "rigc_fade_time"


def _entries(text: str, separator: str) -> list[str]:
    return [entry.strip() for entry in text.split(separator) if entry.strip()]


class Outfit:
    def __init__(
        self, contents: Contents, scene: Any, members: list[Node], exclusions: Exclusions, report: Report
    ) -> None:
        self._report = report
        objects = {node.object for node in members}
        skins = {
            mesh for each in objects for mesh in contents.skins.get(each, ()) if Node(mesh) not in exclusions
        }
        meshes = [each for each in objects | skins if each.type == "MESH"]
        # The main mesh comes first: a skinned one, and the largest.
        self.meshes = sorted(
            meshes, key=lambda each: (each not in skins, -len(each.data.vertices), each.name_full)
        )
        self._holders = [*sorted(objects.union(meshes), key=lambda each: each.name_full), scene]
        self._groups = [group for declared in self._declared(_PARTS) if (group := self._group(*declared))]

    def _declared(self, prefix: str) -> Iterator[tuple[str, str, Any]]:
        """The place, rest of the name, and value of each custom property that starts with `prefix`."""
        for holder in self._holders:
            for key, value in holder.items():
                if key.startswith(prefix):
                    yield (
                        f"{describe(holder)}, property {quoted(key)}",
                        key.removeprefix(prefix).strip(),
                        value,
                    )

    def _finish(self, place: str, value: Any, slots: list[str]) -> dict[str, str]:
        if hasattr(value, "to_dict"):
            pairs = [(slot, str(material)) for slot, material in value.items()]
        elif isinstance(value, str) and all("=" in entry for entry in _entries(value, ";")):
            pairs = [
                (slot.strip(), new.strip())
                for slot, _, new in (each.partition("=") for each in _entries(value, ";"))
            ]
        else:
            self._report.error(place, 'a variant is text such as "Paint = Paint green; Trim = Black"')
            pairs = []
        for slot, material in pairs:
            if slot not in slots:
                known = listed([quoted(each) for each in slots]) or "none"
                self._report.error(place, f"the rig's meshes have no slot {quoted(slot)}; they have: {known}")
            if material not in bpy.data.materials:
                self._report.error(
                    place, f"there is no material {quoted(material)}; an unused one needs a fake user"
                )
        return {slot: slot for slot in slots} | dict(pairs)

    def variants_json(self) -> Json | None:
        slots = list(
            dict.fromkeys(slot.name for mesh in self.meshes for slot in mesh.material_slots if slot.name)
        )
        finishes: dict[str, dict[str, str]] = {}
        for place, name, value in self._declared(_VARIANT):
            if not name or name in finishes:
                self._report.error(place, "each variant needs a name of its own after the colon")
            finishes[name] = self._finish(place, value, slots)
        default = next(iter(finishes), None)
        for place, _, value in self._declared(_DEFAULT_VARIANT):
            default = str(value)
            if default not in finishes:
                self._report.error(place, f"there is no variant {quoted(default)}")
        entries = [{"name": name, "materials": materials} for name, materials in finishes.items()]
        return {"default": default, "slots": slots, "finishes": entries} if finishes else None

    def _group(self, place: str, _: str, value: Any) -> list[list[str]]:
        """Each part, followed by its links."""
        parts = [_entries(entry, "+") for entry in _entries(value, ";")] if isinstance(value, str) else []
        if parts and all(parts):
            return parts
        self._report.error(place, 'a part group is text such as "weights; linkage + front_pto"')
        return []

    def part_properties(self) -> dict[Property, Choice]:
        """A custom property named after a part is its control, so that actions can key it."""
        paths = [f'["{bpy.utils.escape_identifier(part[0])}"]' for group in self._groups for part in group]
        found = (
            next(filter(None, (resolve(holder, path) for holder in self._holders)), None) for path in paths
        )
        return {prop: Choice("shows a part") for prop in found if prop}

    def part_groups_json(self) -> Json | None:
        fade_time = None
        for place, _, value in self._declared(_FADE_TIME):
            if isinstance(value, int | float):
                fade_time = short(value)
            else:
                self._report.error(place, "the fade time is a number of seconds")
        groups = [
            [without_defaults({"part": each[0], "links": each[1:]}, {}) for each in group]
            for group in self._groups
        ]
        return (
            without_defaults({"fade_time": fade_time, "groups": groups}, DEFAULTS["part_groups"])
            if groups
            else None
        )
