"""Puts the map together, but for its poses."""

import bpy

from ..find.controls import Control
from ..find.layout import Layout
from ..find.outputs import Output
from ..read.survey import Survey
from ..support.frames import frame_json
from ..support.jsontext import Json, without_defaults
from ..support.report import Report
from ..support.rules import FORMAT_VERSION
from .bones import bones_json, seats_json
from .outfit import Outfit
from .outputs import output_json
from .paths import paths_json
from .sequences import sequences_json
from .values import ValueWriter


def describe_rig(
    asset: str,
    survey: Survey,
    layout: Layout,
    controls: list[Control],
    outputs: list[Output],
    outfit: Outfit,
    report: Report,
) -> Json:
    writer = ValueWriter(survey, layout, controls, report)
    bones = bones_json(survey, layout, writer)
    described = [output_json(each, layout, writer) for each in outputs]
    paths = paths_json(survey, layout, writer, report)
    entries = {
        "format_version": FORMAT_VERSION,
        "asset": asset,
        "blender_version": ".".join(map(str, bpy.app.version)),
        "mesh": outfit.meshes[0].name if outfit.meshes else None,
        "world": frame_json(layout.space.world),
        "controls": [control.json(survey.scene) for control in controls],
        "properties": writer.shared_properties(),
        "paths": paths,
        "bones": bones,
        **seats_json(layout),
        "outputs": described,
        "variants": outfit.variants_json(),
        "sequences": sequences_json(survey.scene, survey.animation, controls, report),
        "part_groups": outfit.part_groups_json(),
    }
    return without_defaults(entries, {})
