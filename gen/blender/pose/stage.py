"""Prepares the scene for posing, and puts everything back afterwards."""

import math
from collections.abc import Container, Iterable
from contextlib import ExitStack
from typing import Any

import bpy

from ..read.animation import Animation
from ..read.constraints import Constraint
from ..read.contents import view_layer_of
from ..read.properties import Property


def is_visibility(prop: Property) -> bool:
    return prop.name == "hide_viewport" and not prop.is_custom


def stand_in(prop: Property) -> Property:
    """Where a driver's result is found while posing. Blender does not pose an object that it has disabled."""
    is_object = isinstance(prop.struct, bpy.types.Object)
    return Property(prop.struct, "show_name") if is_object and is_visibility(prop) else prop


class Stage(ExitStack):
    """A context: every change made through it is undone on leaving."""

    def __init__(self, scene: Any) -> None:
        super().__init__()
        self.scene = scene
        self.view_layer = view_layer_of(scene)
        self._disabled: set[Any] | None = None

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

    def keep_frame(self) -> None:
        self.callback(self._return_to_frame, self.scene.frame_current, self.scene.frame_subframe)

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

    def rewind(self, animation: Animation) -> None:
        """To the scene's first frame, so that the map does not depend on where the file was saved."""
        self.keep([*animation.tracks, *animation.drivers])
        for curve in animation.drivers.values():
            self.callback(setattr, curve.driver, "is_valid", curve.driver.is_valid)
        self.enter_context(animation.as_saved())
        self.keep_frame()
        self.set_frame(self.scene.frame_start)

    def set_unit(self, metres: float) -> None:
        self.change(self.scene.unit_settings, "system", "METRIC")
        self.change(self.scene.unit_settings, "scale_length", metres)

    def _divert_visibility(self, animation: Animation) -> None:
        """Its drivers write their stand-ins, and other drivers read those."""
        diverted = {prop.struct: stand_in(prop) for prop in animation.drivers if stand_in(prop) != prop}
        for holder, spare in diverted.items():
            self.callback(spare.set, spare.get())
            self.change(animation.drivers[Property(holder, "hide_viewport")], "data_path", spare.name)
        for curve in animation.drivers.values() if diverted else ():
            for target in (variable.targets[0] for variable in curve.driver.variables):
                if target.id in diverted and target.data_path == "hide_viewport":
                    self.change(target, "data_path", diverted[target.id].name)

    def stop_animation(self, animation: Animation) -> None:
        """Keys would overwrite the test poses."""
        self.keep_frame()
        for curve in animation.assigned_curves:
            self.change(curve, "mute", True)
        self._divert_visibility(animation)
        if self.scene.rigidbody_world:
            self.change(self.scene.rigidbody_world, "enabled", False)

    @property
    def disabled(self) -> set[Any]:
        """The objects that were disabled in viewports, before `enable_only`."""
        if self._disabled is None:
            self._disabled = {each for each in bpy.data.objects if each.hide_viewport}
            for layer in (layer for scene in bpy.data.scenes for layer in scene.view_layers):
                for each in layer.objects.selected:  # disabling an object deselects it
                    self.callback(each.select_set, True, view_layer=layer)
            self.callback(self._disable, self._disabled)
        return self._disabled

    def _disable(self, disabled: Container[Any]) -> None:
        objects = bpy.data.objects
        objects.foreach_set("hide_viewport", [each in disabled for each in objects])
        # Setting them one by one would rebuild the scene each time. This does it once.
        objects[0].hide_viewport = objects[0].hide_viewport

    def enable_only(self, objects: Iterable[Any]) -> None:
        """Each enabled object slows every update, even if it stands still."""
        self._disable(self.disabled.union(bpy.data.objects).difference(objects))
        self.update()

    def reveal(self, objects: list[Any]) -> None:
        """Blender skips enabled objects that are hidden, excluded or in another scene, and Rest Position."""
        top, layer = self.scene.collection.objects, self.view_layer
        in_layer = set(layer.objects)
        for each in [each for each in objects if each in in_layer and each.hide_get(view_layer=layer)]:
            each.hide_set(False, view_layer=layer)
            self.callback(each.hide_set, True, view_layer=layer)
        self.update()
        at_top = set(top)
        for each in [each for each in objects if not (each in at_top or each.visible_get(view_layer=layer))]:
            top.link(each)
            self.callback(top.unlink, each)
        for each in objects:
            if each.type == "ARMATURE":
                self.change(each.data, "pose_position", "POSE")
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

    def undo_skins(self, meshes: Iterable[Any], armatures: Container[Any]) -> None:
        """Rest Position would not do: it leaves B-Bones bent."""
        for mesh in meshes:
            if mesh.parent_type == "ARMATURE" and mesh.parent in armatures:
                self.change(mesh, "parent_type", "OBJECT")
            for modifier in mesh.modifiers:
                if (
                    modifier.type == "ARMATURE"
                    and modifier.use_vertex_groups
                    and modifier.object in armatures
                ):
                    self.change(modifier, "show_viewport", False)
        self.update()

    def skip_geometry(self, meshes: Iterable[Any], wanted: set[Property]) -> None:
        """Spares evaluating modifiers for every pose. Headless only: it discards simulation caches."""
        for modifier in [modifier for each in meshes for modifier in each.modifiers if bpy.app.background]:
            if Property(modifier, "show_viewport") not in wanted:
                self.change(modifier, "show_viewport", False)
