"""One pass from the scene to a map. It stops at the first step that finds faults."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import bpy

from .describe.outfit import Outfit
from .describe.rig_map import describe_rig
from .find import remarks
from .find.choices import Choice, marked_nodes, read_marks, read_specs
from .find.controls import Control, find_properties, make_controls
from .find.exclusions import Exclusions, Fault
from .find.handles import find_handles, idle_suspects, output_handles
from .find.layout import Layout
from .find.membership import Cast, find_cast
from .find.outputs import DrivenSettings, Output, name_outputs
from .find.segments import find_segments
from .find.size import blender_rounding
from .find.space import RigSpace
from .options import Options
from .pose.deformations import poses_json
from .pose.ground import Ground
from .pose.normals import normal_faults
from .pose.poser import Poser
from .pose.poses import (
    Samples,
    distance_faults,
    draw_poses,
    history_faults,
    overflow_faults,
    report_noise,
    take_probes,
)
from .pose.probes import dead_drivers, idle_controls
from .pose.reader import PoseReader
from .pose.readings import read_outputs
from .pose.stage import Stage
from .pose.tracks import bend_faults, find_tracks
from .read.nodes import Node, channel_node
from .read.properties import Property
from .read.survey import Facts, Survey
from .support.jsontext import Json, without_defaults
from .support.report import Report, quoted
from .witness.hearing import Case, drawn_objects, hear

Progress = Callable[[int, int], None]

_MOST_SEARCHES = 4


class Attempt:
    """After `run`, a map is good if there are no `faults`, and `report` has no error."""

    layout: Layout
    poser: Poser
    settings: DrivenSettings

    def __init__(self, stage: Stage, survey: Survey, options: Options, exclusions: Exclusions) -> None:
        self._stage, self._survey, self._options, self._exclusions = stage, survey, options, exclusions
        self.contents = survey.contents
        self.report = Report()
        self.cast = Cast()
        self.controls: list[Control] = []
        self.outputs: list[Output] = []
        self.faults: list[Fault] = []
        self.map: Json = {}
        self.unsteady_poses = 0  # kept in the map, for want of a steadier draw

    def _find_cast(self) -> dict[Property, Choice] | None:
        """Gives the controls that the user named, if any."""
        survey, options = self._survey, self._options
        named = read_specs(survey, options.controls, self.report)
        marked = [] if options.controls else marked_nodes(survey.scene)
        handles = [node for node in map(channel_node, named) if node] + ([] if options.armature else marked)
        self.cast = find_cast(survey, self._exclusions, options.armature, handles, self.report)
        members = set(self.cast.members)
        named = {
            prop: why
            for prop, why in named.items()
            if channel_node(prop) in members or not channel_node(prop)
        }
        marked = [node for node in marked if node in members]
        return named | read_marks(survey, marked, self.report) if options.controls or marked else None

    def _add_faults(self, faults: list[Fault]) -> None:
        machine = self.cast.machine
        self.faults += [
            replace(each, is_in_machine=True) if each.node in machine else each for each in faults
        ]

    @property
    def _readers(self) -> list[Facts]:
        """What the members and the outputs depend on."""
        return [*(self._survey[node] for node in self.cast.members), self.settings.facts]

    @property
    def _reads_time(self) -> bool:
        return any(facts.reads_time for facts in self._readers)

    def _prepare(self, posing: Stage) -> set[Any]:
        """Readies the scene for posing. Gives the objects that it needs."""
        stage, survey, members = self._stage, self._survey, self.cast.members
        objects = [node.object for node in members if not node.bone]
        objects += sorted(self.settings.objects().difference(objects), key=lambda each: each.name_full)
        inputs = {prop for facts in self._readers for prop in facts.inputs}
        drivers = [driver for facts in self._readers for driver in facts.drivers]
        measured = {each for driver in drivers for each in driver.sized} | survey.measured_meshes(members)
        blocks = {prop.struct.id_data for prop in (*inputs, *(driver.prop for driver in drivers))}
        enabled = {*objects, *measured, *(each for each in blocks if isinstance(each, bpy.types.Object))}
        stage.stop_animation(survey.animation)
        stage.enable_only(enabled)
        stage.reveal(objects)
        strips = {node.object for node in members if survey[node].strip}
        constraints = [each for node in members for each in survey[node].constraints]
        grounds = {each.struct.target for each in constraints if each.struct.type == "SHRINKWRAP"}
        posing.skip_geometry(
            [each for each in enabled - measured - strips - grounds if each.type == "MESH"], inputs
        )
        stage.fill_in(constraints, survey.animation)
        return enabled

    def _find_controls(self, chosen: dict[Property, Choice], searches: bool) -> None:
        """A channel that moves nothing may have hidden the real handle, so the search runs again."""
        stage, survey, members = self._stage, self._survey, self.cast.members
        idle: set[Property] = set()
        tried: set[Property | None] = set()
        sliders = output_handles(survey, members, self.settings.facts.targets) if searches else {}
        stage.keep(chosen)
        for _ in range(_MOST_SEARCHES):
            handles = find_handles(survey, self.cast, idle) | sliders if searches else {}
            stage.keep(handles)
            self.controls = make_controls(survey, members, chosen | handles, self._reads_time)
            suspects = idle_suspects(
                survey, members, [each for each in self.controls if each.prop not in tried]
            )
            if not suspects:
                return
            reader = PoseReader(
                survey, members, [*members, *find_segments(survey, members)], RigSpace(stage.scene)
            )
            found = idle_controls(Poser(stage, survey, members, self.controls, reader), suspects)
            tried.update(control.prop for control in self.controls)
            idle.update(control.prop for control in found if control.prop)
            self.controls = [control for control in self.controls if control not in found]
            if not found:
                return

    def _describe(self, outfit: Outfit) -> None:
        survey, cast, options = self._survey, self.cast, self._options
        handles = [control.node for control in self.controls if control.node]
        kept = [node for node in cast.members if node not in self._exclusions]
        tracks = find_tracks(self._stage, survey, kept, handles)
        self.layout = Layout(survey, cast, self._exclusions, handles, self._readers, tracks, self.report)
        if not self.layout.bones:
            return
        rounding = blender_rounding(survey.contents, cast, self.layout, options.unit, self.report)
        asset = options.asset or Path(bpy.data.filepath).stem or "untitled"
        self.outputs = name_outputs(
            survey.scene, self.settings.kept, self.layout, options.measure, self.report
        )
        self.map = describe_rig(asset, survey, self.layout, self.controls, self.outputs, outfit, self.report)
        self.map |= without_defaults({"blender_rounding": rounding}, {"blender_rounding": 0})
        reader = PoseReader(
            survey,
            cast.members,
            [*self.layout.bones, *self.layout.segments, *self.layout.copies, *self.layout.links],
            self.layout.space,
        )
        self.poser = Poser(
            self._stage, survey, cast.members, self.controls, reader, self.settings.facts.drivers
        )

    def _is_stopped(self) -> bool:
        return bool(self.faults or self.report.errors)

    def _pose(self, tick: Callable[[], None]) -> Samples:
        """A few poses come first, so that a rig that never settles is refused before any redrawing."""
        samples = take_probes(self.poser)
        self._add_faults(history_faults(self.poser, samples.probes, lambda _: None))
        far = distance_faults(self.poser, samples.probes)
        self._add_faults([fault for fault in far if fault.node not in self.cast.machine])
        if not self._is_stopped():
            draw_poses(self.poser, samples, self._options.poses, self._options.seed, tick)
            self._add_faults(overflow_faults(self.poser, samples.kept or samples.probes[:1]))
            self._add_faults(normal_faults(self.poser, self._survey, self.cast.members, samples.kept))
            tracks, is_accepted = self.layout.tracks, self._options.rigid_links
            self._add_faults(
                bend_faults(self.poser, tracks, samples.probes + samples.kept, is_accepted, self.report)
            )
        return samples

    def run(self, known: dict[Node, str], progress: Progress) -> None:
        """`known` gives the cause for each node that has a fault which the survey does not see."""
        survey, report = self._survey, self.report
        named = self._find_cast()
        members = self.cast.members
        is_gone = [node for node in known if node not in self._exclusions or node in members]
        self.faults += [Fault(node, node.place, known[node], is_in_machine=True) for node in is_gone]
        for node in members:
            self._add_faults(
                [Fault(node, each.place, each.cause) for each in survey[node].report.each("error")]
            )
        if not members or not all(fault.is_in_machine for fault in self.faults):
            return

        self.settings = DrivenSettings(survey, self.cast, self._exclusions, report)
        drawn = drawn_objects(self._stage, survey) | self.settings.objects("hidden")
        outfit = Outfit(survey.contents, survey.scene, members, self._exclusions, report)
        total, steps = 2 * self._options.poses + 32, count(1)

        def tick() -> None:
            progress(min(next(steps), total), total)

        with Stage(survey.scene) as posing:
            enabled = self._prepare(posing)
            chosen = {prop: why for prop, why in outfit.part_properties().items() if not survey.driver(prop)}
            self._find_controls(
                chosen | find_properties(survey, self._readers) | (named or {}), named is None
            )
            self._describe(outfit)
            if not self.map:
                return
            self._add_faults(dead_drivers(self.poser, survey, members))
            remarks.check_scene(survey, members, self._reads_time, report)
            if self._is_stopped():
                return
            samples = self._pose(tick)
            readings = read_outputs(self.poser, samples.kept, self.outputs, self.layout.space, report)
            ground = Ground(survey, self.layout, self.poser)
            ground.add_to(self.map, samples.probes)
            heights = {sample: ground.values(sample) for sample in samples.kept + samples.redrawn}
            self._add_faults(ground.faults())
        if self._is_stopped():
            return

        frozen = remarks.frozen_keys(survey, members, self.controls, named is not None, report)
        case = Case(
            survey,
            self.cast,
            self._exclusions,
            self.layout,
            self.map,
            enabled,
            drawn,
            frozen,
            self.settings.shape_keys(),
        )
        verdict = hear(case, self.poser, list(dict.fromkeys(samples.probes + samples.kept)), tick)
        self._add_faults(verdict.faults)
        remarks.describe_controls(survey, self.controls, drawn, verdict.moves_a_shape, report)
        ground.describe(report)
        for output in self.outputs:
            report.note(f"output {quoted(output.name)}", output.summary)
        if named is None:
            remarks.note_still_joints(survey, members, self.controls, report)
        report_noise(samples, report)
        self.unsteady_poses = samples.unsteady
        poses = {"test_poses": samples.kept, "redrawn_poses": samples.redrawn}
        self.map |= {
            key: poses_json(each, self.poser, self.layout, readings, heights)
            for key, each in poses.items()
            if each
        }
