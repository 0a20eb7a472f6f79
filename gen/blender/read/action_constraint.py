"""The curves that an Action constraint plays on its owner."""

from typing import Any

from ..support.jsontext import Json
from ..support.report import UnsupportedError, quoted
from .actions import clip_in
from .curves import curve_json
from .nodes import GROUPS, Node, channel_node, component_name
from .properties import resolve


def played_settings(owner: Node, struct: Any) -> Json:
    """The map's rotation_mode, and a curve for each channel that is keyed. Raises UnsupportedError."""
    source = Node(owner.object) if struct.use_bone_object_action else owner
    groups = {source.channel_name(group): group for group in GROUPS}
    settings: Json = {"rotation_mode": source.struct.rotation_mode}
    if source.bone and source.struct.rotation_mode == "AXIS_ANGLE":
        settings["rotation_y"] = {"polynomial": [1]}  # a bone's neutral axis; an object's is zero here
    if not source.bone and source.struct.rotation_mode == "QUATERNION":
        raise UnsupportedError(
            "Blender adds a half turn to an object's action in Quaternion mode; use an Euler mode"
        )
    for curve in clip.curves() if (clip := clip_in(struct)) else ():
        prop = resolve(owner.object, curve.data_path, curve.array_index)
        if not prop or channel_node(prop) != source:
            continue
        try:
            if prop.name.startswith("delta_"):
                raise UnsupportedError("a delta transform is not supported there; key the plain one")
            if prop.name in groups:
                settings[f"{groups[prop.name]}_{component_name(prop)}"] = curve_json(curve)
        except UnsupportedError as error:
            raise UnsupportedError(
                f"{prop.label} in its action {quoted(struct.action.name)}: {error}"
            ) from None
    return settings
