"""One number in a .blend file, however a data path spells it."""

import re
from typing import Any

import bpy

from ..support.floats import FLOAT_MAX
from ..support.report import quoted

_STEP = re.compile(r'\["(?P<key>(?:[^"\\]|\\.)*)"\]|\[(?P<index>\d+)\]|\.?(?P<name>[A-Za-z_]\w*)', re.DOTALL)
_COMPONENTS = {"QUATERNION": "wxyz", "AXISANGLE": "wxyz", "COLOR": "rgba", "COLOR_GAMMA": "rgba"}
_SLIDER_REACH = 1e4  # Blender gives this soft limit to built-in properties that have no natural one

# The kinds of data-block whose properties may take part in a rig, by their collection in bpy.data.
COLLECTIONS = {
    "objects": "Object",
    "armatures": "Armature",
    "scenes": "Scene",
    "cameras": "Camera",
    "curves": "Curve",
    "lattices": "Lattice",
    "lights": "Light",
    "materials": "Material",
    "meshes": "Mesh",
    "node_groups": "NodeTree",
    "shape_keys": "Key",
    "texts": "Text",
    "worlds": "World",
    "collections": "Collection",
}


def _subscript(key: str) -> str:
    return f'["{bpy.utils.escape_identifier(key)}"]'


def _collection_of(block: Any) -> str | None:
    return next(
        (name for name, kind in COLLECTIONS.items() if isinstance(block, getattr(bpy.types, kind))), None
    )


def id_type_of(block: Any) -> str:
    """Such as OBJECT. Blender 3.4 has no such property."""
    return COLLECTIONS.get(_collection_of(block) or "", "").upper()


def _tree_owner(tree: Any) -> Any:
    """The material or other data-block that a node tree is part of."""
    owners = (block for name in COLLECTIONS for block in getattr(bpy.data, name))
    return next((block for block in owners if getattr(block, "node_tree", None) == tree), tree)


def describe(struct: Any) -> str:
    """Names a bone, constraint or data-block for a message."""
    block = struct.id_data
    if isinstance(struct, bpy.types.Constraint):
        return f"{describe(constraint_owner(struct))}, constraint {quoted(struct.name)}"
    if isinstance(struct, bpy.types.PoseBone | bpy.types.Bone):
        has_rivals = sum(each.users for each in bpy.data.armatures) > 1
        return f"bone {quoted(struct.name)}" + (f" of {quoted(block.name)}" if has_rivals else "")
    return f"{block.bl_rna.name.lower()} {quoted(block.name)}"


def constraint_owner(constraint: Any) -> Any:
    path = constraint.path_from_id().rpartition('.constraints["')[0]
    return constraint.id_data.path_resolve(path) if path else constraint.id_data


class Property:
    """A scalar property of `struct`, or one element of an array.

    `groups` is None for a built-in property. For a custom one it lists the groups that it is nested in.
    """

    def __init__(
        self, struct: Any, name: str, index: int | None = None, groups: tuple[str, ...] | None = None
    ) -> None:
        self.struct, self.name, self.index, self.groups = struct, name, index, groups
        self._key = (struct.as_pointer(), name, index, groups)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Property) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def is_custom(self) -> bool:
        return self.groups is not None

    @property
    def rna(self) -> Any:
        """The definition of a built-in property."""
        return self.struct.bl_rna.properties[self.name]

    @property
    def is_user_defined(self) -> bool:
        """A custom property, or one that an add-on registered."""
        return self.is_custom or bool(self.rna.is_runtime)

    @property
    def label(self) -> str:
        return self.name if self.index is None else f"{self.name}[{self.index}]"

    @property
    def place(self) -> str:
        return f"{describe(self.struct)}, " + (
            f"property {quoted(self.label)}" if self.is_custom else self.label
        )

    @property
    def address(self) -> tuple[Any, str]:
        """A data-block in bpy.data, and the path from it."""
        own = self.struct.id_data
        block = _tree_owner(own) if own.is_embedded_data else own
        path = ("" if block == own else ".node_tree") + (
            "" if self.struct == own else "." + self.struct.path_from_id()
        )
        path += (
            "." + self.name if self.groups is None else "".join(map(_subscript, (*self.groups, self.name)))
        )
        return block, path.removeprefix(".") + ("" if self.index is None else f"[{self.index}]")

    @property
    def source(self) -> str:
        """As Python reaches it from bpy.data, where a linked data-block goes by its name and its file."""
        block, path = self.address
        keys = [block.name, block.library.filepath] if block.library else [block.name]
        key = ", ".join(f'"{bpy.utils.escape_identifier(each)}"' for each in keys)
        collection = _collection_of(block) or block.bl_rna.identifier
        return f"{collection}[{key}]{'' if path.startswith('[') else '.'}{path}"

    def _holder(self) -> Any:
        holder = self.struct
        for group in self.groups or ():
            holder = holder[group]
        return holder

    def _whole(self) -> Any:
        return self._holder()[self.name] if self.is_custom else getattr(self.struct, self.name)

    def get(self) -> Any:
        return self._whole() if self.index is None else self._whole()[self.index]

    def number(self) -> float:
        """The value as a driver reads it."""
        value = self.get()
        return float(self.rna.enum_items[value].value if isinstance(value, str) else value)

    def set(self, value: Any) -> None:
        """Keeps the property's type: a custom property would take the value's, and lose its range."""
        value = type(self.get())(value)
        if self.index is not None:
            self._whole()[self.index] = value
        elif self.is_custom:
            self._holder()[self.name] = value
        else:
            setattr(self.struct, self.name, value)

    @property
    def kind(self) -> str:
        """float, int, bool or enum."""
        value = self.get()
        return "enum" if isinstance(value, str) else type(value).__name__

    def _declared(self) -> dict[str, Any]:
        if self.is_custom:
            return {} if self.groups else dict(self.struct.id_properties_ui(self.name).as_dict())
        if isinstance(self.struct, bpy.types.ShapeKey) and self.name == "value":
            return {"min": self.struct.slider_min, "max": self.struct.slider_max}
        keys = {"min": "hard_min", "max": "hard_max"}
        if self.rna.is_runtime or getattr(self.rna, "soft_max", 0) < _SLIDER_REACH:
            keys |= {"soft_min": "soft_min", "soft_max": "soft_max"}
        found = {key: getattr(self.rna, name) for key, name in keys.items() if hasattr(self.rna, name)}
        if isinstance(self.struct, bpy.types.NodeSocket) and self.kind in ("float", "int"):
            found |= self._tried_limits()
        return found | {"subtype": self.rna.subtype}

    def _tried_limits(self) -> dict[str, Any]:
        """A node's socket takes values beyond the limits that its type declares."""
        before, widest, limits = self.get(), 2**31 - 1 if self.kind == "int" else FLOAT_MAX, {}
        for key, value in (("min", -widest), ("max", widest)):
            self.set(value)
            limits[key] = self.get()
        self.set(before)
        return limits

    def settings(self) -> dict[str, Any]:
        """min, max, soft_min, soft_max and subtype, as far as it has them. A menu spans its items."""
        settings = self._declared()
        if values := [item[-1] for item in settings.get("items") or ()]:
            settings |= {"min": min(values), "max": max(values)}
        return settings

    def hard_range(self) -> tuple[float, float] | None:
        """What Blender clamps a driven value to, or None if that is as wide as the type."""
        settings = self._declared()
        low, high = (
            max(settings.get("min", -FLOAT_MAX), -FLOAT_MAX),
            min(settings.get("max", FLOAT_MAX), FLOAT_MAX),
        )
        widest = 2**31 - 1 if self.kind == "int" else 1e37
        return None if low <= -widest and high >= widest else (float(low), float(high))


def path_steps(path: str) -> list[re.Match[str]]:
    """Each has a "name", a "key" or an "index". Empty for text that is no path."""
    steps = list(_STEP.finditer(path))
    return steps if "".join(step[0] for step in steps) == path else []


def _resolve(block: Any, path: str, array_index: int | None) -> Property:
    steps = path_steps(path)

    # The longest prefix that is still a struct owns the property.
    count, struct = 0, block
    for end in range(len(steps) - 1, 0, -1):
        found = block.path_resolve(path[: steps[end].start()])
        if isinstance(found, bpy.types.bpy_struct) and type(found) is not bpy.types.PropertyGroup:
            count, struct = end, found
            break
    rest = steps[count:]

    index = None
    if len(rest) > 1 and rest[-1]["key"] is None:
        last = rest.pop()
        if last["index"] is not None:
            index = int(last["index"])
        else:
            subtype = struct.bl_rna.properties[rest[-1]["name"]].subtype if rest[-1]["name"] else None
            index = [*_COMPONENTS.get(subtype or "", "xyzw")].index(last["name"])
    if rest[0]["name"]:
        prop = Property(struct, rest[0]["name"], index)
        if len(rest) > 1 or prop.name not in struct.bl_rna.properties:
            raise ValueError(path)
    else:
        *groups, name = (bpy.utils.unescape_identifier(step["key"]) for step in rest)
        prop = Property(struct, name, index, tuple(groups))
    if index is None and array_index is not None and not isinstance(prop.get(), int | float | str):
        return Property(struct, prop.name, array_index, prop.groups)
    return prop


def resolve(block: Any, path: str, array_index: int | None = None) -> Property | None:
    """What `path` names from the data-block `block`, or None. An F-curve gives its `array_index` apart."""
    try:
        prop = _resolve(block, path, array_index)
        value = prop.get()
    except (ValueError, KeyError, IndexError, TypeError, AttributeError):
        return None
    if isinstance(value, str) and (prop.is_custom or prop.rna.type != "ENUM"):
        return None
    return prop if isinstance(value, int | float | str) else None
