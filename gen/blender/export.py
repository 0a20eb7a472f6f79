"""From a scene to its rig map. This module is the package's API for scripts that run inside Blender."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy

from .describe.bones import bones_json, sockets_json
from .describe.outfit import Outfit
from .describe.sequences import sequences_json
from .describe.values import ValueWriter
from .find.choices import Choice, marked_nodes, read_marks, read_specs
from .find.controls import Control, find_properties, make_controls
from .find.handles import find_handles
from .find.layout import Layout
from .find.membership import BYSTANDERS, IGNORE_MARK, find_members
from .find.scene_checks import check_keys, check_scene, explain_no_rig, note_still_joints
from .find.space import RigSpace
from .pose.poser import Poser
from .pose.poses import Progress, check_drivers, idle_controls, poses_json, sample_poses
from .pose.stage import Stage
from .read.nodes import Node, channel_node
from .read.properties import Property, describe
from .read.survey import Survey
from .support.frames import frame_json
from .support.jsontext import Json, map_text, without_defaults
from .support.report import RefusalError, Report, quoted

__all__ = ["OpenRig", "Options", "RefusalError", "Report", "export_map", "map_text", "open_rig"]

FORMAT_VERSION = 1
DEFAULT_POSES = 64


@dataclass(frozen=True)
class Options:
    asset: str | None = None
    armature: str | None = None
    poses: int = DEFAULT_POSES
    seed: int = 1
    controls: tuple[str, ...] = ()


@dataclass(frozen=True)
class OpenRig:
    """A rig that is ready to be posed."""

    map: Json  # without test poses
    controls: list[Control]
    layout: Layout
    poser: Poser

    def map_with_poses(self, options: Options, report: Report, progress: Progress) -> Json:
        """Raises RefusalError with every problem."""
        samples = sample_poses(self.poser, options.poses, options.seed, report, progress)
        report.refuse_on_errors()
        poses = poses_json(samples, self.controls, self.layout)
        return self.map | {"test_poses": poses} if poses else self.map


def _choose_scene(armature: str | None) -> Any:
    """The current scene, unless only another has the armature."""

    def has_rig(scene: Any) -> bool:
        if armature is not None:
            return armature in scene.objects
        parts = [each for each in scene.objects if each.type not in BYSTANDERS]
        return any(each.pose or each.parent or each.animation_data or len(each.constraints) for each in parts)

    return next(filter(has_rig, (bpy.context.scene, *bpy.data.scenes)), bpy.context.scene)


def _find_rig(
    survey: Survey, options: Options, report: Report
) -> tuple[list[Node], dict[Property, Choice] | None]:
    """The members, and the controls that the user named, if any."""
    named = read_specs(survey, options.controls, report)
    survey.animation.exposed.update(named)
    marked = [] if options.controls else marked_nodes(survey.scene)
    handles = [node for node in map(channel_node, named) if node] + ([] if options.armature else marked)
    members = find_members(survey, options.armature, handles, report)
    if not members:
        if not report.errors:
            explain_no_rig(survey.scene, report)
        raise RefusalError(report.errors)
    marked = list(filter(set(members).__contains__, marked))
    return members, named | read_marks(survey, marked, report) if options.controls or marked else None


def _without_idle_handles(
    stage: Stage, survey: Survey, members: list[Node], controls: list[Control]
) -> list[Control]:
    """Drops the channels that were found, but that a constraint overrides.

    A few probes could miss the moment at which a constraint lets go, so the keys of its owner then stay.
    """
    constraints = [each for node in members for each in survey[node].constraints]
    constrained = {node for each in constraints for node in (each.owner, *each.chain())}
    released = {
        node
        for each in constraints
        if any(map(survey.animation.changes, (each.settings["influence"], *each.switches)))
        for node in (each.owner, *each.chain())
    }
    suspects = [
        control
        for control in controls
        if control.node in constrained
        and not control.choice.is_explicit
        and not (control.node in released and control.prop in survey.animation.tracks)
    ]
    idle = idle_controls(Poser(stage, survey, members, controls, members, RigSpace(stage.scene)), suspects)
    return [control for control in controls if control not in idle]


def _prepare(
    stage: Stage, survey: Survey, members: list[Node], chosen: dict[Property, Choice]
) -> list[Control]:
    """Readies the scene for posing, at the default controls."""
    stage.stop_animation(survey.animation, chosen)
    stage.skip_geometry({prop for node in members for prop in survey[node].inputs})
    stage.reveal([node.object for node in members if not node.bone])
    stage.fill_in([each for node in members for each in survey[node].constraints], survey.animation)
    return _without_idle_handles(stage, survey, members, make_controls(survey, members, chosen))


def _describe(members: list[Node], controls: list[Control], report: Report) -> None:
    if report.errors and len({node.object for node in members}) > 1:
        report.note(
            "objects",
            f"to leave out one that is no part of the machine, give it a custom property {IGNORE_MARK} = 1,"
            " or choose the rig with --armature",
        )
    if report.errors:
        return
    for control in controls:
        report.note(f"control {quoted(control.name)}", control.summary)
    if not controls:
        report.warning("controls", "none found, so the rig cannot move; name a handle with --control")


def _write_map(
    survey: Survey, layout: Layout, controls: list[Control], outfit: Outfit, report: Report
) -> Json:
    writer = ValueWriter(survey, layout, controls, report)
    bones = bones_json(survey, layout, writer)
    entries = {
        "blender_version": ".".join(map(str, bpy.app.version)),
        "mesh": outfit.meshes[0].name if outfit.meshes else None,
        "world": frame_json(layout.space.world),
        "controls": [control.json(survey.scene) for control in controls],
        "properties": writer.shared_properties(),
        "bones": bones,
        "sockets": sockets_json(layout),
        "variants": outfit.variants_json(),
        "sequences": sequences_json(survey.scene, survey.animation, controls, report),
        "part_groups": outfit.part_groups_json(),
    }
    return without_defaults(entries, {})


@contextmanager
def open_rig(options: Options, report: Report) -> Iterator[OpenRig]:
    """Reads the rig, and holds the scene ready for posing until the block ends. Problems go to `report`."""
    with Stage(_choose_scene(options.armature)) as stage:
        stage.leave_edit_mode()
        survey = Survey(stage.scene)
        members, named = _find_rig(survey, options, report)
        for node in members:
            report.include(survey[node].report)
        check_scene(survey, members, report)
        outfit = Outfit(stage.scene, members, report)

        chosen = {prop: why for prop, why in outfit.part_properties().items() if not survey.driver(prop)}
        chosen |= find_properties(survey, members)
        chosen |= find_handles(survey, members) if named is None else named
        check_keys(survey, members, chosen, report)
        controls = _prepare(stage, survey, members, chosen)

        layout = Layout(survey, members, [control.node for control in controls if control.node], report)
        if not layout.bones:
            report.error(
                describe(stage.scene), "no rig found: nothing in it can move; name a handle with --control"
            )
        asset = options.asset or Path(bpy.data.filepath).stem or "untitled"
        rig_map = {"format_version": FORMAT_VERSION, "asset": asset}
        rig_map |= _write_map(survey, layout, controls, outfit, report)
        poser = Poser(stage, survey, members, controls, layout.bones, layout.space)
        check_drivers(poser, report)
        _describe(members, controls, report)
        if named is None:
            note_still_joints(survey, members, controls, report)
        yield OpenRig(rig_map, controls, layout, poser)


def export_map(
    options: Options, report: Report | None = None, progress: Progress = lambda done, total: None
) -> Json:
    """The map of the current scene's rig, which is left as it was. Raises RefusalError with every problem."""
    report = Report() if report is None else report
    with open_rig(options, report) as rig:
        return rig.map_with_poses(options, report, progress)
