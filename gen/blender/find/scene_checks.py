"""Things in the scene that the map will not hold, and that the user should hear of."""

from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

import bpy

from ..read.nodes import Node
from ..read.properties import Property, describe
from ..read.survey import Survey, is_simulated
from ..support.report import Report, listed, quoted
from .controls import Control
from .membership import IGNORE_MARK, skin_of


def _missed_motion(scene: Any, outsider: Any) -> str | None:
    """Why an object that is not exported may belong to a rig all the same."""
    library = outsider.library
    if library and not library.packed_file and not Path(bpy.path.abspath(library.filepath)).exists():
        return f"its library {quoted(library.filepath)} is missing; restore that file"
    instanced = outsider.instance_collection if outsider.instance_type == "COLLECTION" else None
    if instanced and any(each.type == "ARMATURE" or each.animation_data for each in instanced.all_objects):
        return (
            f"a rig in the instanced collection {quoted(instanced.name)} is not exported;"
            " use Make Instances Real or a library override, or export the file that it comes from"
        )
    if is_simulated(outsider, scene):
        return "its rigid body simulation is not exported; move it with parents, constraints or drivers"
    if outsider.parent and outsider.parent_type.startswith("VERTEX") and skin_of(outsider.parent):
        return "it has a vertex parent, and is not exported; parent it to a bone"
    return None


def _outsiders(scene: Any, objects: set[Any]) -> Iterator[tuple[str, str]]:
    for each in sorted(scene.objects, key=lambda each: each.name_full):
        if each not in objects and not each.get(IGNORE_MARK) and (cause := _missed_motion(scene, each)):
            yield describe(each), cause


def explain_no_rig(scene: Any, report: Report) -> None:
    cause = "no rig found: there is no armature, and no object with a parent, a constraint, a driver or keys"
    for place, reason in list(_outsiders(scene, set())) or [(describe(scene), cause)]:
        report.error(place, reason)


def check_scene(survey: Survey, members: list[Node], report: Report) -> None:
    scene, objects = survey.scene, {node.object for node in members}
    for place, cause in _outsiders(scene, objects):
        report.warning(place, cause)
    is_stretched = scene.render.frame_map_old != scene.render.frame_map_new
    if is_stretched and any(survey[node].reads_time for node in members):
        report.error(describe(scene), "drivers read the frame under Time Stretching; make Old and New equal")
    for curve in survey.animation.lost_drivers:
        if curve.id_data in objects and curve.data_path.startswith(("pose.", "constraints")):
            report.warning(
                describe(curve.id_data), f"ignoring the driver of {curve.data_path}, which is gone"
            )


def check_keys(survey: Survey, members: list[Node], chosen: Container[Property], report: Report) -> None:
    for node in (node for node in members if survey[node].is_keyed):
        keyed = filter(survey.animation.keys_vary, node.channels_in_use())
        if still := [prop.label for prop in keyed if prop not in chosen]:
            report.warning(
                node.place,
                f"{', '.join(still)}: keyed, but locked or not chosen, so its keys are left out;"
                " name it with --control to keep them",
            )


def note_still_joints(survey: Survey, members: list[Node], controls: list[Control], report: Report) -> None:
    """Bones that carry others and could be turned by hand, though nothing said that they are meant to be."""
    moved = {control.node for control in controls}
    moved |= {bone for node in members for each in survey[node].constraints for bone in each.chain()}
    still = [
        quoted(node.name)
        for node in members
        if node.bone
        and node.bone.parent
        and node.bone.children
        and not all(node.bone.lock_rotation)
        and node not in moved
        and not survey[node].moves_itself
    ]
    if still and controls and not report.errors:
        report.note(f"bones {listed(still)}", "no control turns these; if one should, see --control")
