"""From a scene to its rig map. This module is the package's API for scripts that run inside Blender.

An attempt that meets faults is followed by one without the things at fault. For scenery that is the way on.
For a part of the machine the export has failed, and the later attempts find the options that would pass.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import bpy

from .attempt import Attempt, Progress
from .find.choices import read_specs
from .find.exclusions import Exclusions, Fault
from .find.libraries import missing_links
from .find.membership import Cast
from .find.size import UNITS
from .options import Options
from .pose.stage import Stage
from .read.animation import Animation
from .read.nodes import Node
from .read.properties import describe
from .read.survey import SIMULATED, Survey, is_simulated
from .referee import Referee
from .support.graphs import reachable, reversed_links
from .support.jsontext import Json, map_text
from .support.report import RefusalError, Report, quoted

__all__ = ["Options", "Referee", "RefusalError", "Report", "export_map", "map_text", "open_rig"]

_NO_RIG = "no rig found: there is no armature, and no object with a parent, a constraint, a driver or keys"
_FOLLOWER = "it depends on other scenery that is left out"
_NO_MOTION = "no rig found: nothing in it can move; name a handle with --control"


def _choose_scene(armature: str | None) -> Any:
    """The current scene, unless only another has the armature."""

    def has_rig(scene: Any) -> bool:
        if armature is not None:
            return armature in scene.objects
        parts = (each for each in scene.objects if not Node(each).is_bystander)
        return any(
            each.pose
            or each.parent
            or each.animation_data
            or len(each.constraints)
            or each.instance_collection
            for each in parts
        )

    return next(filter(has_rig, (bpy.context.scene, *bpy.data.scenes)), bpy.context.scene)


def _survey(stage: Stage, options: Options) -> Survey:
    stage.leave_edit_mode()
    if options.unit:
        stage.set_unit(UNITS[options.unit])
    stage.rewind(Animation(stage.scene))
    survey = Survey(stage.scene)
    survey.expose(read_specs(survey, options.controls, Report()))
    stage.update()
    return survey


def _casualties(survey: Survey, cast: Cast, faults: list[Fault]) -> list[Node]:
    """The nodes at fault, and those that would keep them in the map by needing their frames."""
    readers = reversed_links(cast.members, lambda node: survey.needs(node) + survey.solvers(node))
    wrong = reachable([fault.node for fault in faults if not fault.is_in_shape], readers)
    kept = [node for node in wrong if node.bone or node in cast.seeds or node in cast.instancers]
    nodes = dict.fromkeys([fault.node for fault in faults] + kept)
    return [
        node for node in nodes if not node.bone or not any(map(nodes.__contains__, node.armature_ancestors()))
    ]


class _Export:
    def __init__(self, survey: Survey, options: Options, report: Report) -> None:
        self.survey, self.options, self.report = survey, options, report
        self.exclusions = Exclusions(survey.contents)
        self.scenery: dict[Node | None, list[Fault]] = {}  # what was left out unasked
        self.is_refused = False
        self.machine: set[Node] = set()  # as the first attempt that had one saw it
        for name in options.leave_out:
            if not self.exclusions.add_name(name):
                report.warning(f"--leave-out {quoted(name)}", "no object, bone or collection has this name")
        self.missing: dict[Node, str] = {}
        for block, cause in missing_links(survey.scene, survey.contents).items():
            if isinstance(block, bpy.types.Object):
                self.missing[Node(block)] = cause
            elif block.name not in self.exclusions.names:
                self.refuse(describe(block), cause)
                self.exclusions.add_name(block.name)

    def refuse(self, place: str, cause: str) -> None:
        self.is_refused = True
        self.report.error(place, cause)

    def drop_scenery(self, cast: Cast, faults: list[Fault]) -> bool:
        """Gives whether the map must be made again."""
        members, exclusions = set(cast.members), self.exclusions
        fresh = [each for each in faults if each.node in members or not exclusions.cover(each.node, members)]
        for fault in fresh:
            self.scenery.setdefault(fault.node, []).append(fault)
        before = len(exclusions.reasons)
        for node in _casualties(self.survey, cast, fresh):
            cause = self.scenery.setdefault(node, [Fault(node, node.place, _FOLLOWER)])[0].cause
            exclusions.leave_out(node, f"scenery: {cause.partition(';')[0]}", is_scenery=True)
        return len(exclusions.reasons) > before and any(fault.node in members for fault in fresh)

    def drop_parts(self, cast: Cast, faults: list[Fault]) -> bool:
        """Gives whether that left out anything more."""
        before, members = len(self.exclusions.names), set(cast.members)
        # The witness may show that the controls move what was taken for scenery, whose fault is then known.
        covers = [self.exclusions.cover(each.node, members) for each in faults]
        known = [self.scenery.get(cover, [each]) for each, cover in zip(faults, covers, strict=True)]
        faults = [each for group in known for each in group]
        for fault in faults:
            self.scenery.pop(fault.node, None)
            self.refuse(fault.place, fault.cause)
        for node in _casualties(self.survey, cast, faults):
            self.exclusions.add_name(self.exclusions.name_of(node))
        return len(self.exclusions.names) > before

    def simulated_scenery(self, cast: Cast) -> list[Fault]:
        """The witness does not run rigid bodies."""
        survey, members = self.survey, set(cast.members)
        bodies = [
            Node(each)
            for each in survey.contents.objects
            if each.rigid_body and each in survey.contents.shown
        ]
        moved = [node for node in bodies if is_simulated(node.object, survey.scene, survey.animation)]
        return [Fault(node, node.place, SIMULATED) for node in moved if node not in members]

    def needs_another(self, attempt: Attempt) -> bool:
        """Takes in the attempt's faults. Raises RefusalError if no other attempt can pass."""
        cast, report = attempt.cast, self.report
        self.machine = self.machine or cast.machine
        if attempt.controls and not (self.is_refused and report.controls):
            report.controls = [(control.name, control.summary) for control in attempt.controls]
        scenery = [fault for fault in attempt.faults if not fault.is_in_machine]
        parts = [fault for fault in attempt.faults if fault.is_in_machine]
        is_changed = self.drop_scenery(cast, scenery + self.simulated_scenery(cast))
        is_changed |= self.drop_parts(cast, parts)
        for message in attempt.report.each("error"):
            report.add(message)
        if is_changed and not attempt.report.errors:
            return True
        is_stuck = bool(parts) or any(
            fault.node in cast.members and not fault.is_in_shape for fault in scenery
        )
        if attempt.map and not is_stuck and not attempt.report.errors:
            return False
        # With nothing else to export, the faults of scenery are the reason.
        for fault in [] if report.errors else [each for group in self.scenery.values() for each in group]:
            report.error(fault.place, fault.cause)
        if not report.errors:
            report.error(describe(self.survey.scene), _NO_MOTION if cast.members else _NO_RIG)
        raise RefusalError(report.errors)

    def is_overruled(self, attempt: Attempt, referee: Referee) -> bool:
        """With an attempt that passed. The options that a refusal offers must pass the compiler too."""
        attempt.faults = replace(referee, is_strict=referee.is_strict or self.is_refused).objections(attempt)
        return bool(attempt.faults) and self.needs_another(attempt)

    def finish(self, attempt: Attempt) -> None:
        """With an attempt that passed. Raises RefusalError if the user did not ask for what it leaves out."""
        for fault in (fault for faults in self.scenery.values() for fault in faults):
            self.report.warning(fault.place, f"left out as scenery: {fault.cause}")
        if self.is_refused:
            if attempt.controls and not (self.machine and self.machine.isdisjoint(attempt.layout.bones)):
                self.report.leave_out = self.exclusions.names
            raise RefusalError(self.report.errors)
        for node in attempt.cast.members:
            for message in self.survey[node].report.each("warning"):
                self.report.add(message)
        self.report.include(attempt.report)
        if left_out := self.exclusions.json(set(attempt.cast.members)) + attempt.settings.left_out:
            poses = {
                key: attempt.map.pop(key) for key in ("test_poses", "redrawn_poses") if key in attempt.map
            }
            attempt.map |= {"left_out": left_out, **poses}


@contextmanager
def open_rig(
    options: Options,
    report: Report,
    progress: Progress = lambda done, total: None,
    referee: Referee | None = None,
) -> Iterator[Attempt]:
    """Exports the rig, and holds the scene at its default controls until the block ends.

    Raises RefusalError with every problem.
    """
    with Stage(_choose_scene(options.armature)) as whole:
        export = _Export(_survey(whole, options), options, report)
        while True:
            with Stage(whole.scene) as stage:
                attempt = Attempt(stage, export.survey, options, export.exclusions)
                attempt.run(export.missing, progress)
                if export.needs_another(attempt) or (referee and export.is_overruled(attempt, referee)):
                    continue
                export.finish(attempt)
                yield attempt
                return


def export_map(
    options: Options,
    report: Report | None = None,
    progress: Progress = lambda done, total: None,
    referee: Referee | None = None,
) -> Json:
    """The map of the current scene's rig, which is left as it was. Raises RefusalError with every problem."""
    with open_rig(options, Report() if report is None else report, progress, referee) as rig:
        return rig.map
