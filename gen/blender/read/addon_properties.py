"""Brings back the properties of add-ons that are not loaded, from the values that the file keeps."""

from collections.abc import Iterable
from typing import Any

import bpy

from .properties import path_steps

_NUMBERS = {bool: "Bool", int: "Int", float: "Float"}


def _stored_value(struct: Any, name: str) -> Any:
    """Before Blender 5.0 they lie among the custom properties."""
    try:
        store = struct.bl_system_properties_get() if hasattr(struct, "bl_system_properties_get") else struct
        return None if store is None else store.get(name)
    except (TypeError, AttributeError):  # this kind of struct stores none
        return None


def _new_group() -> Any:
    group = type("RIGC_PG_stored", (bpy.types.PropertyGroup,), {"__module__": __name__})
    group.__name__ += f"_{id(group):x}"
    bpy.utils.register_class(group)
    return group


def _definition(value: Any) -> Any:
    if hasattr(value, "to_dict"):
        return bpy.props.PointerProperty(type=_new_group())
    if isinstance(value, list) and all(hasattr(item, "to_dict") for item in value):
        return bpy.props.CollectionProperty(type=_new_group())
    if hasattr(value, "to_list") and len(value):
        return getattr(bpy.props, _NUMBERS[type(value[0])] + "VectorProperty")(size=len(value))
    if type(value) in _NUMBERS:
        return getattr(bpy.props, _NUMBERS[type(value)] + "Property")()
    return None


def _resolves(block: Any, path: str) -> bool:
    try:
        block.path_resolve(path)
    except ValueError:
        return False
    return True


def _restore(block: Any, path: str) -> bool:
    """Whether it registered anything."""
    restored = False
    for step in path_steps(path):
        if _resolves(block, path[: step.end()]):
            continue
        struct = block.path_resolve(path[: step.start()]) if step.start() else block
        if not step["name"] or (definition := _definition(_stored_value(struct, step["name"]))) is None:
            break
        setattr(type(struct), step["name"], definition)
        restored = True
        if not _resolves(block, path[: step.end()]):
            break
    return restored


def restore_addon_properties(scene: Any, curves: Iterable[tuple[Any, Any]]) -> None:
    """`curves` are F-curves of drivers and actions, each after its data-block.

    Only a headless export lacks the user's add-ons. In their own session, what is missing is really gone.
    """
    if not bpy.app.background:
        return
    broken = []
    for block, curve in curves:
        variables = curve.driver.variables if curve.driver else ()
        reads = [
            (each.targets[0].id, each.targets[0].data_path)
            for each in variables
            if each.type == "SINGLE_PROP"
        ]
        paths = [(owner, path) for owner, path in ((block, curve.data_path), *reads) if owner and path]
        if paths := [(owner, path) for owner, path in paths if not _resolves(owner, path)]:
            broken.append((curve, paths))
    if not sum(_restore(owner, path) for _, paths in broken for owner, path in paths):
        return
    for curve, _ in broken:
        curve.is_valid = True
        if curve.driver:
            curve.driver.is_valid = True
            for variable in curve.driver.variables:
                variable.name = variable.name  # makes Blender work out again what depends on what
    scene.frame_set(scene.frame_current, subframe=scene.frame_subframe)
