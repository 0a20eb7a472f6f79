"""B-Bones: what shapes a bone's curve."""

from dataclasses import dataclass
from typing import Any, Literal

from ..support.report import UnsupportedError, quoted
from .animation import Animation
from .contents import Contents
from .nodes import Group, Node, Target
from .properties import Property

_FIXED = ("segments", "handle_type_start", "handle_type_end", "handle_use_ease_start", "handle_use_ease_end")
_GUIDES: dict[str, tuple[Group, ...]] = {"AUTO": (), "TANGENT": ("rotation",)}  # the others by their place


def is_bbone(node: Node) -> bool:
    return bool(node.bone and node.bone.bone.bbone_segments > 1)


def deforms_by_segments(node: Node, contents: Contents) -> bool:
    """A B-Bone that a mesh is skinned to. Where the file has no skin, the engine may have one."""
    if not (is_bbone(node) and node.bone.bone.use_deform):
        return False
    return node.object not in contents.skins or node.skinned_by(contents.skins)


def shape_of(struct: Any, way: str) -> dict[str, Property]:
    """A bone's or a pose bone's settings at the end "in" or "out", by the map's names."""
    names = {"ease": f"ease{way}", "roll": f"roll{way}", "curve_x": f"curve{way}x", "curve_z": f"curve{way}z"}
    scales = {f"scale_{axis}": Property(struct, f"bbone_scale{way}", at) for at, axis in enumerate("xyz")}
    return {key: Property(struct, f"bbone_{name}") for key, name in names.items()} | scales


@dataclass(frozen=True)
class End:
    node: Node
    side: Literal["start", "end"]

    def setting(self, name: str) -> Any:
        return getattr(self.node.bone.bone, f"bbone_{name}_{self.side}")

    @property
    def handle(self) -> Node | None:
        own = self.node
        if self.setting("handle_type") != "AUTO":
            bone = self.setting("custom_handle")
        else:
            bone = own.bone.child if self.side == "end" else own.bone.parent if own.is_connected else None
        return Node(own.object, own.object.pose.bones[bone.name]) if bone else None

    def terms(self, is_posed: bool) -> dict[str, list[Property]]:
        """Of each setting. Scales multiply, and the others add up."""

        def shapes(node: Node, way: str) -> list[dict[str, Property]]:
            return [shape_of(each, way) for each in (node.bone.bone, node.bone)[: 1 + is_posed]]

        own = shapes(self.node, "in" if self.side == "start" else "out")
        terms = {name: [shape[name] for shape in own] for name in own[0]}
        if self.side == "start" and self.node.bone.bone.use_endroll_as_inroll and self.handle:
            terms["roll"] += [shape["roll"] for shape in shapes(self.handle, "out")]
        return terms


def ends_of(node: Node) -> tuple[End, End]:
    return End(node, "start"), End(node, "end")


def curve_inputs(node: Node, is_posed: bool = True) -> list[Property]:
    return [prop for end in ends_of(node) for terms in end.terms(is_posed).values() for prop in terms]


def curve_targets(node: Node) -> list[Target]:
    return [
        Target(end.handle, "constraint", _GUIDES.get(end.setting("handle_type"), ("location",)))
        for end in ends_of(node)
        if end.handle
    ]


def check_bbone(node: Node, animation: Animation) -> None:
    """Raises UnsupportedError."""
    bone = node.bone.bone
    fixed = [Property(bone, f"bbone_{name}") for name in _FIXED]
    fixed += [Property(bone, name) for name in ("use_endroll_as_inroll", "use_scale_easing")]
    fixed += [
        Property(bone, f"bbone_handle_use_scale_{end.side}", at) for end in ends_of(node) for at in range(3)
    ]
    for prop in filter(animation.changes, fixed):
        raise UnsupportedError(
            f"{prop.label} of the B-Bone {quoted(node.name)} cannot change with the pose;"
            " remove its driver or keys"
        )


def has_curved_mapping(node: Node) -> bool:
    return getattr(node.bone.bone, "bbone_mapping_mode", "") == "CURVED"
