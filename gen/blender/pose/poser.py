"""Has Blender pose the rig."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..find.controls import Control
from ..read.drivers import Driver
from ..read.nodes import Node
from ..read.properties import Property
from ..read.survey import Survey
from ..support.floats import single
from .reader import Pose, PoseReader
from .stage import Stage

Values = Sequence[float]  # one for each control

_MOST_UPDATES = 8
_TRIAL_POSES = 8  # if so many settle in one update, the rest get only one
_SHAKE = 1e-5  # radians; what single precision loses over a long IK solve


class Poser:
    def __init__(
        self,
        stage: Stage,
        survey: Survey,
        members: list[Node],
        controls: list[Control],
        reader: PoseReader,
        others: Iterable[Driver] = (),
    ) -> None:
        """`others` are drivers to evaluate besides the members' own."""
        self.stage, self.controls, self.reader = stage, controls, reader
        self.defaults = [control.default for control in controls]
        own = (each for node in members for each in survey[node].drivers)
        self._drivers = list({each.prop: each for each in (*own, *others)}.values())
        self._settings = [driver.fcurve.driver for driver in self._drivers]
        self.dead_drivers = self._drivers  # those that failed in every evaluation so far
        self._snaps = [(each, set(map(single, each.snaps_to))) for each in self._drivers if each.snaps_to]
        # Only there can Blender magnify the rounding of a frame.
        self.measures_frames = any(survey[node].constraints or survey[node].targets for node in members)
        self._curves = {driver.prop: driver.fcurve for driver in self._drivers}
        in_chains = {
            bone: None for node in members for each in survey[node].constraints for bone in each.chain()
        }
        self.ik_starts = [prop for bone in in_chains for prop in bone.channel(bone.channel_name("rotation"))]
        # With its owner's place in a pose. IK's influence moves the goal, and blends no frames.
        self.influences = [
            (at, each.settings["influence"])
            for at, part in enumerate(reader.parts)
            for each in (survey[part].constraints if type(part) is Node else ())
            if not each.chain()
        ]

        # Setting a transform channel tells Blender by itself.
        self._holders = {each.prop.struct.id_data for each in controls if each.prop and not each.node}
        self._blocks = self._holders | {driver.prop.struct.id_data for driver in self._drivers}
        self._blocks |= {node.object for node in members if survey[node].constraints}
        # Blender's threads may solve a bone's constraint before its armature has moved, now and then.
        self._lags = any(survey[node].targets or survey[node].constraints for node in members if node.bone)
        self._trials = _TRIAL_POSES

    def _update(self, blocks: set[object]) -> Pose:
        # A driver that once hit a domain error stays dead in Blender, unless revived.
        dead = [settings for settings in self._settings if not settings.is_valid]
        for settings in dead:
            settings.is_valid = True
        self.stage.update(blocks.union(settings.id_data for settings in dead))
        return self.reader.read()

    def doubt_settling(self) -> None:
        self._trials = _TRIAL_POSES

    def settle(self) -> Pose:
        """Updates until the pose stays: in a cycle, Blender reads matrices from the update before."""
        pose = self._update(self._holders)
        for _ in range(_MOST_UPDATES - 1 if self._lags or self._trials > 0 else 0):
            before = pose.tobytes() + self.reader.placements().tobytes()
            pose = self._update(self._blocks)
            if pose.tobytes() + self.reader.placements().tobytes() == before:
                break
            self._lags = True
        self._trials -= 1
        return pose

    def evaluate(self, values: Values) -> Pose:
        for control, value in zip(self.controls, values, strict=True):
            if control.prop:
                control.prop.set(value)
            else:
                self.stage.set_frame(value)
        pose = self.settle()
        self.dead_drivers = [each for each in self.dead_drivers if not each.fcurve.driver.is_valid]
        return pose

    def values_now(self) -> list[float]:
        scene = self.stage.scene
        return [each.prop.number() if each.prop else scene.frame_current for each in self.controls]

    def shaken(self, shares: Values) -> Pose:
        """The pose last evaluated, with a shake to `ik_starts`, the rotations that IK starts from."""
        before = [prop.number() for prop in self.ik_starts]
        try:
            for prop, value, share in zip(self.ik_starts, before, shares, strict=True):
                prop.set(value + _SHAKE * share)
            return self._update(self._blocks)
        finally:
            for prop, value in zip(self.ik_starts, before, strict=True):
                prop.set(value)

    def with_values(self, values: Mapping[Property, Any]) -> Pose:
        """The pose last evaluated, with some settings changed even if they are driven."""
        with Stage(self.stage.scene) as moment:
            for prop, value in values.items():
                if prop in self._curves:
                    moment.change(self._curves[prop], "mute", True)
                moment.callback(prop.set, prop.get())
                prop.set(value)
            return self._update(self._blocks)

    def unsnapped(self) -> Pose | None:
        """The pose last evaluated, without the snap to a straight driver curve's keys. None if on no key."""
        on_keys = [driver for driver, keys in self._snaps if driver.prop.get() in keys]
        if not on_keys:
            return None
        with Stage(self.stage.scene) as moment:
            for driver in on_keys:
                line = driver.fcurve.modifiers.new("GENERATOR")
                moment.callback(driver.fcurve.modifiers.remove, line)
                line.coefficients = driver.stack.curve["polynomial"]
            pose = self._update(self._blocks)
        for driver in on_keys:
            driver.prop.struct.id_data.update_tag()
        return pose
