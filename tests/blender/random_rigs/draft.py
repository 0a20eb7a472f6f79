"""A rig under construction. Runs inside Blender."""

import math
import random
from dataclasses import dataclass

import bpy
from mathutils import Euler, Matrix, Vector

from .features import FEATURES
from .skeletons import EULER_ORDERS, INHERIT_SCALE, ROTATION_MODES

ODD_NAMES = ('a "b"', "back\\slash", "*/ ??/", "%s%n", "int", "Größe", "腕", "1st", "x.L", "X_l", "it's", " ")
MOTIONS = ("hinge", "hinge", "slide", "free", "free", "still")
ANY = object()


@dataclass(eq=False)
class Part:
    """A bone, or an object if `bone_name` is empty. Edit mode frees pose bones, so they go by name."""

    object: bpy.types.Object
    bone_name: str = ""

    @property
    def holder(self):
        """What has the channels and the constraints."""
        return self.object.pose.bones[self.bone_name] if self.bone_name else self.object

    @property
    def bone(self):
        return self.object.data.bones[self.bone_name]

    @property
    def kind(self):
        return "bone" if self.bone_name else "object"


class Draft:
    """`parts` is in dependency order: a part reads only earlier ones, so no rig has a cycle."""

    def __init__(self, recipe):
        self.rng = random.Random(recipe.seed)
        self.stacked = recipe.stacked
        self.traits = {trait for name in recipe.features for trait in (name, *FEATURES[name].traits)}
        self.parts = []
        self.armatures = []
        self.controls = []
        self.name_count = 0
        self.panel = None  # the object that holds the controls

    def chance(self, trait, probability=0.5):
        return trait in self.traits and self.rng.random() < probability

    def vector(self, reach):
        return Vector([self.rng.uniform(-reach, reach) for _ in range(3)])

    def new_name(self, stem):
        self.name_count += 1
        return f"{self.rng.choice(ODD_NAMES) if 'odd_names' in self.traits else stem}{self.name_count}"

    def new_object(self, stem, data=None):
        created = bpy.data.objects.new(self.new_name(stem), data)
        bpy.context.scene.collection.objects.link(created)
        return created

    # Controls and drivers

    @staticmethod
    def property_path(name):
        return f'["{bpy.utils.escape_identifier(name)}"]'

    def add_control(self):
        """A custom property of range -1..1, or 0..1 for a bool. Returns its ID and its path."""
        rng, name = self.rng, self.new_name("control")
        self.panel = self.panel or (self.armatures[0] if self.armatures else self.new_object("panel"))
        holder, value, index = self.panel, round(rng.uniform(-0.5, 0.5), 2), ""
        if "control_types" in self.traits:
            holder = rng.choice((self.panel, self.panel.data or self.panel, bpy.context.scene))
            value, index = rng.choice(((value, ""), (1, ""), (True, ""), ([0.1, value], "[1]")))
        holder[name] = value
        if not isinstance(value, bool):
            holder.id_properties_ui(name).update(min=-1, max=1)
        return holder, self.property_path(name) + index

    @staticmethod
    def read_property(driver, name, holder, path):
        variable = driver.variables.new()
        variable.name = name
        target = variable.targets[0]
        target.id_type = holder.bl_rna.identifier.upper()
        target.id, target.data_path = holder, path

    def read_control(self, driver, name):
        if len(self.controls) < 6:
            self.controls.append(self.add_control())
        else:
            self.controls.append(self.controls.pop(self.rng.randrange(3)))
        self.read_property(driver, name, *self.controls[-1])

    def drive(self, holder, path, span, index=-1):
        """Sweeps a property over `span` as some control sweeps its range."""
        driver = holder.driver_add(path, index).driver
        driver.expression = f"{(span[0] + span[1]) / 2:.3f} + v*{(span[1] - span[0]) / 2:.3f}"
        self.read_control(driver, "v")

    # Parts

    def add_armature(self, parent=None):
        armature = self.new_object("armature", bpy.data.armatures.new("armature"))
        if self.armatures or "moved_armature" in self.traits:
            armature.location, armature.rotation_euler = self.vector(1), self.vector(2)
        if "scaled_armature" in self.traits:
            armature.scale = [self.rng.uniform(0.5, 2)] * 3
        if "stretched_armature" in self.traits:
            armature.scale = self.vector(0.3) + Vector((1, 1, 1))
        self.armatures.append(armature)
        if parent:
            self.attach(armature, parent)
        if "driven_armature" in self.traits:
            self.animate(Part(armature), "free")
        return armature

    def bone_direction(self, parent):
        rng = self.rng
        if self.chance("near_minus_y"):
            off = Euler((math.radians(rng.choice((0, 0.01, 1, 5, 9))), rng.uniform(0, 6), 0)).to_matrix()
            return (parent.matrix.to_3x3() if parent else Matrix()).to_3x3() @ off @ Vector((0, -1, 0))
        if "tilted" in self.traits or ("axis_aligned" not in self.traits and rng.random() < 0.6):
            return self.vector(1).normalized()
        return Matrix.Identity(3)[rng.randrange(3)] * rng.choice((-1, 1))

    def add_bone(self, parent, head=None, tail=None):
        """`head` and `tail` are in the armature's space."""
        if parent and parent.bone_name and not self.chance("several_armatures", 0.3):
            armature = parent.object
        elif not self.armatures or "several_armatures" in self.traits:
            armature = self.add_armature(parent if self.armatures else None)
        else:
            armature = self.armatures[0]
        bpy.context.view_layer.objects.active = armature
        bpy.ops.object.mode_set(mode="EDIT")
        bones = armature.data.edit_bones
        bone = bones.new(self.new_name("bone"))
        if parent and parent.object == armature:
            bone.parent = bones[parent.bone_name]
        connect = bool(bone.parent) and head is None and self.chance("connected")
        bone.head = bone.parent.tail if connect else self.vector(0.8) if head is None else head
        direction = self.bone_direction(bone.parent) * self.rng.uniform(0.3, 0.9)
        bone.tail = bone.head + direction if tail is None else tail
        bone.roll = self.rng.uniform(-math.pi, math.pi) if "rolls" in self.traits else 0
        bone.use_connect = connect
        if "inherit_flags" in self.traits:
            bone.use_inherit_rotation = self.rng.random() < 0.6
            bone.use_local_location = self.rng.random() < 0.6
            bone.inherit_scale = self.rng.choice(INHERIT_SCALE)
        part = Part(armature, bone.name)
        bpy.ops.object.mode_set(mode="OBJECT")
        return part

    def attach(self, child, parent):
        child.parent = parent.object
        if parent.bone_name:
            child.parent_type, child.parent_bone = "BONE", parent.bone_name
            parent.bone.use_relative_parent |= self.chance("relative_parents")
        if "parent_inverses" in self.traits:
            scale = [self.rng.uniform(0.8, 1.25)] * 3
            child.matrix_parent_inverse = Matrix.LocRotScale(self.vector(0.5), Euler(self.vector(2)), scale)

    def add_object(self, parent):
        empty = self.new_object("empty")
        empty.location = self.vector(0.7)
        if "axis_aligned" not in self.traits and self.rng.random() < 0.5:
            empty.rotation_euler = self.vector(1.2)
        if parent:
            self.attach(empty, parent)
        if "deltas" in self.traits:
            empty.delta_location, empty.delta_rotation_euler = self.vector(0.3), self.vector(1)
            empty.delta_rotation_quaternion = (1, *self.vector(0.7))
            empty.delta_scale = self.vector(0.2) + Vector((1, 1, 1))
            self.drive(empty, self.rng.choice(("delta_location", "delta_rotation_euler")), (-0.4, 0.4), 1)
        return Part(empty)

    def turn(self, holder, axis, span):
        if holder.rotation_mode == "QUATERNION":
            self.drive(holder, "rotation_quaternion", span, axis + 1)
        elif holder.rotation_mode == "AXIS_ANGLE":
            holder.rotation_axis_angle[1:] = self.vector(1)
            self.drive(holder, "rotation_axis_angle", span, 0)
        else:
            self.drive(holder, "rotation_euler", span, axis)

    def animate(self, part, motion):
        rng, holder = self.rng, part.holder
        if motion == "hinge":
            reach = rng.choice((1, 2, 5))
            self.turn(holder, rng.randrange(3), (-reach * rng.uniform(0.5, 1), reach * rng.uniform(0.5, 1)))
        if motion == "free":
            for axis in range(1 if holder.rotation_mode == "AXIS_ANGLE" else 3):
                self.turn(holder, axis, (-rng.uniform(0.3, 2), rng.uniform(0.3, 2)))
        if motion in ("slide", "free"):
            for axis in rng.sample(range(3), rng.randint(1, 2)):
                self.drive(holder, "location", (-rng.uniform(0.1, 0.5), rng.uniform(0.1, 0.5)), axis)

    def rescale(self, part, wanted):
        rng, holder = self.rng, part.holder
        if wanted or self.chance("non_uniform_scale"):
            holder.scale = self.vector(0.3) + Vector((1, 1, 1))
            self.drive(holder, "scale", (0.75, 1.3), rng.randrange(3))
        elif self.chance("uniform_scale"):
            holder.scale = [rng.uniform(0.7, 1.4)] * 3
        elif self.chance("negative_scale", 0.4):
            for axis in rng.sample(range(3), rng.randint(1, 3)):
                holder.scale[axis] = -rng.choice((1, 1, 1.2))

    def add_part(self, *, kind=None, parent=ANY, motion=None, scaled=False, before=None, **placing):
        """Adds a bone or an object. What is not given is drawn. `motion` is one of MOTIONS."""
        rng = self.rng
        if kind is None:
            kind = "object" if "only_objects" in self.traits or self.chance("objects") else "bone"
        if parent is ANY:
            parent = rng.choice(self.parts) if self.parts and rng.random() < 0.75 else None
        modes = (
            ROTATION_MODES if "rotation_modes" in self.traits else ("XYZ", "XYZ", rng.choice(EULER_ORDERS))
        )
        mode = placing.pop("rotation_mode", None) or rng.choice(modes)
        part = self.add_bone(parent, **placing) if kind == "bone" else self.add_object(parent)
        part.holder.rotation_mode = mode
        if self.chance("resting_channels"):
            part.holder.location, part.holder.rotation_euler = self.vector(0.4), self.vector(2)
        self.animate(part, motion or ("free" if "several_channels" in self.traits else rng.choice(MOTIONS)))
        self.rescale(part, scaled and (not self.stacked or rng.random() < 0.5))
        self.parts.insert(self.parts.index(before) if before else len(self.parts), part)
        return part

    def pick_or_add(self, *, kind=None, scaled=False, motion=None):
        """A part to read. In a stacked rig it is often one that other features have worked on."""
        known = [part for part in self.parts if kind in (None, part.kind)]
        if self.stacked and known and not motion and self.rng.random() < 0.6:
            return self.rng.choice(known[-4:])
        return self.add_part(kind=kind, scaled=scaled, motion=motion or self.rng.choice(("free", "hinge")))

    def owner_after(self, target, *, kind=None, scaled=False, motion=None):
        """A part that may read `target`. In a stacked rig it may have constraints already."""
        last = self.parts[-1]
        if self.stacked and last is not target and kind in (None, last.kind) and self.rng.random() < 0.3:
            return last
        return self.add_part(kind=kind, scaled=scaled, motion=motion)

    # Constraints

    @property
    def may_blend(self):
        """A frame and its mirror image are half a turn apart, so rounding decides how Blender blends."""
        return "negative_scale" not in self.traits

    def clear_of(self, owner, target):
        """The target, or a new one beside it, which in no space sits on the owner or straight above it."""
        is_tied = owner.bone_name and owner.bone.use_connect and owner.bone.parent.name == target.bone_name
        if is_tied or owner.holder.constraints or (target.bone_name and target.bone.use_connect):
            target = self.add_part(kind="bone", parent=target, before=owner, head=self.vector(0.8))
        if not target.holder.location.length:
            target.holder.location = self.vector(0.4)
        return target

    @staticmethod
    def aim(holder, part, object_key="target", bone_key="subtarget"):
        setattr(holder, object_key, part.object)
        setattr(holder, bone_key, part.bone_name)

    def constrain(self, owner, type_name, target=None, **settings):
        """Settings that this Blender, this type or this kind of part does not have are left out."""
        constraint = owner.holder.constraints.new(type_name)
        if type_name == "ARMATURE":
            entry = constraint.targets.new()
            entry.weight = settings.get("weight", 1)
            self.aim(entry, target)
        elif target:
            self.aim(constraint, target)
        for side, part in (("owner_space", owner), ("target_space", target)):
            fits = (part and part.bone_name) or settings.get(side) in ("LOCAL", "CUSTOM")
            if not fits:
                settings.pop(side, None)
        if not self.may_blend:
            settings.pop("influence", None)
        for name, value in settings.items():
            if hasattr(constraint, name):
                setattr(constraint, name, value)
        if "CUSTOM" in (constraint.owner_space, constraint.target_space):
            space = self.rng.choice(self.parts[: self.parts.index(owner)])
            self.aim(constraint, space, "space_object", "space_subtarget")
        return constraint


def build(recipe):
    """Replaces the scene's contents with the recipe's rig."""
    bpy.data.batch_remove(
        [*bpy.data.objects, *bpy.data.armatures, *bpy.data.actions, *bpy.data.meshes, *bpy.data.curves]
    )
    scene = bpy.context.scene
    for name in list(scene.keys()):
        del scene[name]
    scene.animation_data_clear()
    draft = Draft(recipe)
    draft.add_part(parent=draft.add_part(motion="hinge"))
    for name in recipe.features:
        apply = FEATURES[name].apply or Draft.add_part
        for _ in range(1 if recipe.stacked else 2):
            apply(draft)
    bpy.context.view_layer.update()
    return draft
