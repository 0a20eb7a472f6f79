"""What the user should hear about the rig that was found."""

from typing import Any

from ..read.constraints import lost_constraints
from ..read.nodes import Node
from ..read.properties import Property, describe
from ..read.survey import Survey
from ..support.report import Report, listed, quoted
from .choices import is_barred
from .controls import Control


def check_scene(survey: Survey, members: list[Node], reads_time: bool, report: Report) -> None:
    scene, objects = survey.scene, {node.object for node in members}
    is_stretched = scene.render.frame_map_old != scene.render.frame_map_new
    if is_stretched and reads_time:
        report.error(describe(scene), "drivers read the frame under Time Stretching; make Old and New equal")
    for curve in survey.animation.lost_drivers:
        if curve.id_data in objects and curve.data_path.startswith(("pose.", "constraints")):
            report.warning(
                describe(curve.id_data), f"ignoring the driver of {curve.data_path}, which is gone"
            )
    own = [Node(each) for each in survey.contents.objects if each in survey.contents.own and each.constraints]
    for node in dict.fromkeys(members + [node for node in own if not node.is_bystander]):
        for constraint in lost_constraints(node, survey.animation):
            lack = (
                "its target or settings are not valid"
                if getattr(constraint, "target", None)
                else "it has no target"
            )
            report.warning(describe(constraint), f"{lack}, so Blender skips it, and so does the C")


def frozen_keys(
    survey: Survey, members: list[Node], controls: list[Control], are_named: bool, report: Report
) -> set[Property]:
    """The keyed channels that the user's choice of handles leaves still."""
    chosen, frozen = {control.prop for control in controls}, set()
    for node in (node for node in members if survey[node].is_keyed and (are_named or is_barred(node))):
        keyed = filter(survey.animation.keys_vary, node.channels_in_use())
        if still := [prop for prop in keyed if prop not in chosen]:
            frozen.update(still)
            report.warning(
                node.place,
                f"{', '.join(prop.label for prop in still)}: keyed, but not chosen, so its keys are left out;"
                " name it with --control to keep them",
            )
    return frozen


def describe_controls(
    survey: Survey, controls: list[Control], drawn: set[Any], moves_a_shape: bool, report: Report
) -> None:
    for control in controls:
        report.note(f"control {quoted(control.name)}", control.summary)
    if not controls:
        report.warning("controls", "none found, so the rig cannot move; name a handle with --control")
    elif not moves_a_shape and any(Node(each).has_shape for each in drawn):
        report.warning(
            describe(survey.scene),
            "the controls move no mesh, so they may not be the machine's; name its handles with --control",
        )


def note_still_joints(survey: Survey, members: list[Node], controls: list[Control], report: Report) -> None:
    """Bones that carry others and could be moved by hand, though nothing said that they are meant to be."""
    moved = {control.node for control in controls}
    moved |= {bone for node in members for each in survey[node].constraints for bone in each.chain()}
    still = [
        quoted(node.name)
        for node in members
        if node.bone
        and node.bone.parent
        and node.bone.children
        and not (all(node.bone.lock_rotation) and (node.is_connected or all(node.bone.lock_location)))
        and node not in moved
        and not survey[node].moves_itself
    ]
    if still and controls:
        report.note(
            f"bones {listed(still)}",
            "no control moves these against their parents; if one should turn or slide, see --control",
        )
