"""Objects and pose bones, behind one face."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import bpy

from ..support import frames
from ..support.frames import Frame
from ..support.rules import CHANNEL_DEFAULTS
from .contents import armatures_of, instanced_collection
from .properties import Property, describe

Group = Literal["location", "rotation", "scale"]
GROUPS: tuple[Group, ...] = ("location", "rotation", "scale")

_BYSTANDERS = ("CAMERA", "LIGHT", "LIGHT_PROBE", "SPEAKER")
_SHAPELESS = ("EMPTY", "ARMATURE", "LATTICE", *_BYSTANDERS)


def probed_frame(child: Any, name: str = "matrix_world") -> Any:
    """Blender shows where a path or vertices carry a child only by carrying one. Gives its matrix."""
    probe = bpy.data.objects.new("rigc probe", None)
    try:
        for setting in ("parent", "parent_type", "parent_vertices", "track_axis", "up_axis"):
            setattr(probe, setting, getattr(child, setting))
        scene = next(iter(child.parent.users_scene), bpy.context.scene)
        scene.collection.objects.link(probe)
        for layer in scene.view_layers:
            layer.update()
        return getattr(probe, name).copy()
    finally:
        bpy.data.objects.remove(probe)


@dataclass(frozen=True)
class Node:
    object: Any
    bone: Any = None  # a pose bone of `object`, or None for the object itself

    @property
    def struct(self) -> Any:
        return self.bone or self.object

    @property
    def name(self) -> str:
        return str(self.struct.name).rstrip("\0")  # left by a cut inside a character

    @property
    def place(self) -> str:
        return describe(self.struct)

    def is_object(self, *types: str) -> bool:
        return self.bone is None and self.object.type in types

    @property
    def is_bystander(self) -> bool:
        return self.is_object(*_BYSTANDERS)

    @property
    def has_shape(self) -> bool:
        """It shows geometry, its own or an instance's."""
        own = self.object
        if self.is_object("CURVE"):
            is_filled = own.data.dimensions == "2D" and own.data.fill_mode != "NONE"
            return bool(
                is_filled
                or own.data.bevel_depth
                or own.data.bevel_object
                or own.data.extrude
                or own.modifiers
            )
        return not self.bone and bool(own.type not in _SHAPELESS or instanced_collection(own))

    @property
    def skin(self) -> "Node | None":
        """The armature that deforms this object."""
        return next(map(Node, armatures_of(self.object)), None) if not self.bone else None

    def skinned_by(self, skins: Mapping[Any, list[Any]]) -> bool:
        """Whether this bone deforms one of the `skins` of its armature."""
        meshes = skins.get(self.object, []) if self.bone and self.bone.bone.use_deform else []
        return any(self.bone.name in each.vertex_groups for each in meshes)

    @property
    def parent(self) -> "Node | None":
        if self.bone:
            return Node(self.object, self.bone.parent)
        holder = self.object.parent
        if holder is None:
            return None
        on_bone = self.object.parent_type == "BONE" and holder.pose
        return Node(holder, holder.pose.bones.get(self.object.parent_bone) if on_bone else None)

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def armature_ancestors(self) -> list["Node"]:
        """The bones above a bone, and then their armature object."""
        bones = self.bone.parent_recursive if self.bone else []
        return [Node(self.object, bone) for bone in (*bones, None)] if self.bone else []

    def bones(self) -> list["Node"]:
        """An armature object's bones."""
        pose = None if self.bone else self.object.pose
        return [Node(self.object, bone) for bone in pose.bones] if pose else []

    @property
    def has_vertex_parent(self) -> bool:
        return bool(not self.bone and self.object.parent and self.object.parent_type.startswith("VERTEX"))

    @property
    def is_connected(self) -> bool:
        return bool(self.bone and self.bone.bone.use_connect)

    @property
    def is_path(self) -> bool:
        """A curve that carries its children at a point along itself, as a new circle does."""
        return self.is_object("CURVE") and bool(self.object.data.use_path)

    @property
    def length(self) -> float:
        return float(self.bone.bone.length) if self.bone else 0.0

    def channel_name(self, group: Group) -> str:
        if group != "rotation":
            return group
        mode = self.struct.rotation_mode
        return "rotation_" + (mode.lower() if mode in ("QUATERNION", "AXIS_ANGLE") else "euler")

    def channel_names(self) -> list[str]:
        """All that it has, in use or not."""
        return [name for name in CHANNEL_DEFAULTS if not (self.bone and name.startswith("delta_"))]

    def channel_names_in_use(self) -> list[str]:
        names = [
            self.channel_name(group) for group in GROUPS if not (group == "location" and self.is_connected)
        ]
        return [name for name in self.channel_names() if name.removeprefix("delta_") in names]

    def channel(self, name: str) -> list[Property]:
        return [Property(self.struct, name, index) for index in range(len(CHANNEL_DEFAULTS[name]))]

    def channels_in_use(self) -> list[Property]:
        return [prop for name in self.channel_names_in_use() for prop in self.channel(name)]

    def world_frame(self) -> Frame:
        world = frames.from_matrix(self.object.matrix_world)
        return frames.product(world, frames.from_matrix(self.bone.matrix)) if self.bone else world

    def parent_offset(self) -> Frame:
        """What lies between an object's parent and its channels."""
        parent = self.parent
        if parent is None:
            return frames.IDENTITY
        # A child hangs along a bone, before Blender 5 on its tail. With Relative Parenting it takes the
        # bone's deformation instead.
        share = getattr(self.object, "parent_bone_head_tail_factor", 1.0)
        seat = frames.translation((0.0, share * parent.length, 0.0))
        if parent.bone and parent.bone.bone.use_relative_parent:
            seat = frames.inverse(frames.from_matrix(parent.bone.bone.matrix_local))
        if parent.is_path and not self.has_vertex_parent:
            seat = frames.from_matrix(probed_frame(self.object, "matrix_local"))
        return frames.product(seat, frames.from_matrix(self.object.matrix_parent_inverse))


def node_of(struct: Any) -> Node | None:
    if isinstance(struct, bpy.types.PoseBone):
        return Node(struct.id_data, struct)
    return Node(struct) if isinstance(struct, bpy.types.Object) else None


def channel_node(prop: Property) -> Node | None:
    """The node that `prop` is a transform channel of."""
    return node_of(prop.struct) if not prop.is_custom and prop.name in CHANNEL_DEFAULTS else None


def group_of(prop: Property) -> Group:
    return next(group for group in GROUPS if group in prop.name)


def component_name(prop: Property) -> str:
    """w, x, y or z. As in Blender's panels, w is also the angle of an axis and angle."""
    return "wxyz"[-len(CHANNEL_DEFAULTS[prop.name]) :][prop.index or 0]


def is_locked(prop: Property) -> bool:
    struct, component = prop.struct, component_name(prop)
    if component == "w":
        return bool(struct.lock_rotation_w) if struct.lock_rotations_4d else all(struct.lock_rotation)
    return bool(getattr(struct, "lock_" + group_of(prop))["xyz".index(component)])


@dataclass(frozen=True)
class Target:
    """A node whose transform a constraint or a driver reads."""

    node: Node
    reader: Literal["constraint", "ik", "driver"]
    groups: tuple[Group, ...]  # what it reads of it
    in_world: bool = True
    axis: int | None = None  # the one component read, if it is one
