"""Prepares the scene for posing, and puts everything back afterwards."""

import math
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

import bpy

from ..read.animation import Animation
from ..read.constraints import Constraint
from ..read.properties import Property


class Stage(ExitStack):
    """A context: every change made through it is undone on leaving."""

    def __init__(self, scene: Any) -> None:
        super().__init__()
        self.scene = scene
        self.view_layer = bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]

    def update(self, changed: Iterable[Any] = ()) -> None:
        """Blender does not notice a new value of a custom property unless its data-block is in `changed`."""
        for block in changed:
            block.update_tag()
        self.view_layer.update()

    def set_frame(self, frame: float) -> None:
        self.scene.frame_set(math.floor(frame), subframe=frame - math.floor(frame))

    def _return_to_frame(self, frame: int, subframe: float) -> None:
        if (self.scene.frame_current, self.scene.frame_subframe) != (frame, subframe):
            self.scene.frame_set(frame, subframe=subframe)

    def change(self, struct: Any, name: str, value: Any) -> None:
        if (before := getattr(struct, name)) != value:
            self.callback(setattr, struct, name, before)
            setattr(struct, name, value)

    def keep(self, props: Iterable[Property]) -> None:
        """These get their present values back."""
        before = {prop: prop.get() for prop in props}

        def put_back() -> None:
            self.update()  # first let the keys that were switched back on have their say
            changed = [prop for prop, value in before.items() if prop.get() != value]
            for prop in changed:
                prop.set(before[prop])
            self.update({prop.struct.id_data for prop in changed})

        self.callback(put_back)

    def leave_edit_mode(self) -> None:
        """An armature in edit mode has no pose, and its new bones do not exist yet."""
        active = self.view_layer.objects.active
        if active and active.mode == "EDIT" and bpy.ops.object.mode_set.poll():
            bpy.ops.object.mode_set(mode="OBJECT")
            self.callback(bpy.ops.object.mode_set, mode="EDIT")
        self.update()

    def stop_animation(self, animation: Animation, posed: Iterable[Property]) -> None:
        """Keys would overwrite the test poses. `posed` are the properties that those will set."""
        self.keep([*posed, *animation.tracks, *animation.drivers])
        self.callback(self._return_to_frame, self.scene.frame_current, self.scene.frame_subframe)
        for curve in animation.assigned_curves:
            self.change(curve, "mute", True)
        for prop, curve in animation.drivers.items():
            self.callback(setattr, curve.driver, "is_valid", curve.driver.is_valid)
            if prop.name == "hide_viewport" and not prop.is_custom:
                self.change(curve, "mute", True)
        if self.scene.rigidbody_world:
            self.change(self.scene.rigidbody_world, "enabled", False)

    def reveal(self, objects: list[Any]) -> None:
        """Blender skips objects that are disabled, excluded or in another scene, and Rest Position."""
        top = self.scene.collection.objects
        for each in objects:
            self.change(each, "hide_viewport", False)
            if each.type == "ARMATURE":
                self.change(each.data, "pose_position", "POSE")
        self.update()
        for each in [each for each in objects if not each.visible_get(view_layer=self.view_layer)]:
            if self.scene.collection not in each.users_collection:
                top.link(each)
                self.callback(top.unlink, each)
        self.update(objects)

    def fill_in(self, constraints: list[Constraint], animation: Animation) -> None:
        """Switches constraints on for one update, so that they fill in their settings before any posing."""
        for constraint in filter(Constraint.is_unfilled, constraints):
            with Stage(self.scene) as moment:
                for prop in (constraint.settings["influence"], *constraint.switches):
                    if prop in animation.drivers:
                        moment.change(animation.drivers[prop], "mute", True)
                moment.change(constraint.struct, "mute", False)
                moment.change(constraint.struct, "influence", 1.0)
                moment.update()
            self.update([constraint.owner.object])

    def skip_geometry(self, wanted: set[Property]) -> None:
        """Spares evaluating modifiers for every pose. Headless only: it discards simulation caches."""
        if bpy.app.background:
            for modifier in [modifier for each in self.scene.objects for modifier in each.modifiers]:
                if Property(modifier, "show_viewport") not in wanted:
                    self.change(modifier, "show_viewport", False)
