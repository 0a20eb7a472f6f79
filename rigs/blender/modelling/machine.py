"""One armature with its controls, joints, pins and meshes."""

import json
import math
import os
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import bpy
from mathutils import Matrix, Vector

from .materials import Material
from .shapes import Point, Shape, Y, spread
from .skin import Skin

Keys = Sequence[tuple[float, float]]  # frame, value


@dataclass(frozen=True)
class Control:
    """A custom property of the armature, or one channel of a handle."""

    path: str  # from the armature object
    index: int
    low: float
    high: float

    @property
    def clamped(self) -> str:
        """The driver variable `v`, held within the mechanical limits."""
        return f"min(max(v,{self.low}),{self.high})"


@dataclass(frozen=True)
class Bone:
    machine: "Machine"
    name: str

    @property
    def pose(self) -> bpy.types.PoseBone:
        return self.machine.rig.pose.bones[self.name]

    def draw(self, material: Material, *shapes: Shape, part: str | None = None) -> None:
        """Adds shapes that ride on this bone, to the main mesh or to a part's own."""
        for shape in shapes:
            self.machine.skins[part or self.machine.name].add(shape, material, lambda _: {self.name: 1})

    def child(self, name: str, head: Point, axis: Point = Y, length: float = 0.25) -> "Bone":
        return self.machine.bone(name, self, head, Vector(axis).normalized() * length)

    def drive(self, channel: str, control: Control, expression: str) -> "Bone":
        """Drives the Y component of a channel, so hinges and slides follow the bone's own axis."""
        self.machine.drive(self.pose.driver_add(channel, 1), control, expression)
        return self

    def turned(self, control: Control, radians: str) -> "Bone":
        return self.drive("rotation_euler", control, radians)

    def hinged(self, control: Control, gain: float = 1) -> "Bone":
        return self.turned(control, f"{factor(gain)}{control.clamped}*pi/180")

    def spun(self, control: Control, ratio: float = 1) -> "Bone":
        return self.turned(control, f"{factor(ratio)}v*pi/180")

    def slid(self, control: Control, metres: str | None = None) -> "Bone":
        return self.drive("location", control, metres or control.clamped)

    def handle(self, channel: str, index: int, low: float, high: float) -> Control:
        """Unlocks one channel for a person to move, and limits it. Rotations are given in degrees."""
        if channel == "location":
            self.pose.lock_location[index] = False
            limit = self.pose.constraints.new("LIMIT_LOCATION")
            switches = ("use_min_", "use_max_")
        else:
            self.pose.lock_rotation[index] = False
            limit = self.pose.constraints.new("LIMIT_ROTATION")
            switches = ("use_limit_", "use_limit_")
            low, high = math.radians(low), math.radians(high)
        limit.owner_space = "LOCAL"
        limit.use_transform_limit = True
        for setting, value in ((switches[0], True), (switches[1], True), ("min_", low), ("max_", high)):
            setattr(limit, setting + "xyz"[index], value)
        self.machine.controls.append(Control(self.pose.path_from_id(channel), index, low, high))
        return self.machine.controls[-1]

    def socket(self, name: str, at: Point) -> bpy.types.Object:
        """An Empty that rides on this bone, with rig space's axes at rest. Pins are made so too."""
        empty = self.carry(self.machine.add(name, None))
        empty.empty_display_size, empty.location = 0.05, at
        return empty

    def carry(self, thing: bpy.types.Object) -> bpy.types.Object:
        """Makes an object ride on this bone. Its location stays in rig space."""
        bone = self.pose.bone
        thing.parent, thing.parent_type, thing.parent_bone = self.machine.rig, "BONE", self.name
        # A child of a bone hangs on its tail; cancel that.
        thing.matrix_parent_inverse = (bone.matrix_local @ Matrix.Translation((0, bone.length, 0))).inverted()
        lock(thing)
        return thing


class Machine:
    def __init__(self, name: str) -> None:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        self.name = name
        self.controls: list[Control] = []
        self.skins: dict[str, Skin] = defaultdict(Skin)
        self.rig = bpy.data.objects.new(f"{name}_rig", bpy.data.armatures.new(f"{name}_rig"))
        lock(self.rig)
        bpy.context.scene.collection.objects.link(self.rig)
        bpy.context.view_layer.objects.active = self.rig

    def add(self, name: str, data: bpy.types.ID | None) -> bpy.types.Object:
        thing = bpy.data.objects.new(name, data)
        thing.parent = self.rig
        lock(thing)
        bpy.context.scene.collection.objects.link(thing)
        return thing

    def drive(self, curve: bpy.types.FCurve, control: Control, expression: str) -> None:
        """Fills in a new driver. The expression reads the control as `v`."""
        curve.driver.expression = expression
        variable = curve.driver.variables.new()
        variable.name = "v"
        variable.targets[0].id = self.rig
        variable.targets[0].data_path = control.path

    def root(self, name: str) -> Bone:
        return self.bone(name, None, (0, 0, 0), Vector(Y) * 0.25)

    def bone(
        self, name: str, parent: Bone | None, head: Point, to_tail: Vector, z_axis: Point | None = None
    ) -> Bone:
        bpy.ops.object.mode_set(mode="EDIT")
        bones = self.rig.data.edit_bones
        bone = bones.new(name)
        bone.head, bone.tail = head, Vector(head) + to_tail
        if z_axis is not None:
            bone.align_roll(z_axis)
        bone.parent = bones[parent.name] if parent else None
        bpy.ops.object.mode_set(mode="OBJECT")
        self.rig.pose.bones[name].rotation_mode = "XYZ"
        lock(self.rig.pose.bones[name])
        return Bone(self, name)

    def control(self, name: str, low: float, high: float, description: str = "") -> Control:
        self.rig[name] = 0.0
        self.rig.id_properties_ui(name).update(min=float(low), max=float(high), description=description)
        self.controls.append(Control(f"[{json.dumps(name)}]", 0, low, high))
        return self.controls[-1]

    def set(self, control: Control, value: float) -> None:
        if control.path.startswith("["):
            self.rig[json.loads(control.path)[0]] = float(value)
        else:
            self.rig.path_resolve(control.path)[control.index] = value
        self.rig.update_tag()
        bpy.context.view_layer.update()

    def travel(self) -> Iterator[None]:
        """Takes each control in turn through its range, pausing at every step, and ends at rest."""
        for control in self.controls:
            for value in (*spread(control.low, control.high, 7), 0):
                self.set(control, value)
                yield

    def sequence(self, name: str, tracks: dict[Control, Keys]) -> None:
        action = bpy.data.actions.new(name)
        action.use_fake_user = True
        if hasattr(action, "slots"):  # from Blender 4.4
            strip = action.layers.new("Layer").strips.new()
            curves = strip.channelbags.new(action.slots.new("OBJECT", self.rig.name)).fcurves
        else:
            curves = action.fcurves
        for control, keys in tracks.items():
            curve = curves.new(control.path, index=control.index)
            for frame, value in keys:
                curve.keyframe_points.insert(frame, value)
            curve.update()

    def variant(self, name: str, slot: Material, material: Material) -> None:
        """The first one is the default."""
        material.datablock().use_fake_user = True
        self.rig[f"rigc_variant:{name}"] = f"{slot.name} = {material.name}"
        if "rigc_default_variant" not in self.rig:
            self.rig["rigc_default_variant"] = name

    def part_group(self, name: str, parts: str) -> None:
        self.rig[f"rigc_parts:{name}"] = parts

    def save(self) -> None:
        """Writes the file that is named after `--` on Blender's command line."""
        if sys.argv[-2:-1] != ["--"]:
            raise SystemExit(f"usage: blender -b --python {self.name}.py -- {self.name}.blend")
        for name, skin in self.skins.items():
            skin.build(name, self.rig)
        bpy.context.preferences.filepaths.save_version = 0
        bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath(sys.argv[-1]))


def factor(gain: float) -> str:
    return "" if gain == 1 else "-" if gain == -1 else f"{gain}*"


def lock(owner: "bpy.types.Object | bpy.types.PoseBone") -> None:
    owner.lock_location = owner.lock_rotation = owner.lock_scale = (True, True, True)
