"""Questions about the rig that a few poses answer: idle controls, dead drivers, cycles."""

from collections.abc import Iterable

import bpy
import numpy as np

from ..find.controls import Control
from ..find.exclusions import Fault
from ..read.nodes import Node
from ..read.survey import Survey
from ..support.arrays import Array
from ..support.report import quoted
from .poser import Poser
from .sampling import Sampler

PROBES = 8


def probe_values(poser: Poser, count: int = PROBES) -> list[list[float]]:
    """Mixes from within the ranges, the same for every seed."""
    sampler = Sampler(poser.controls, "probes", 0)
    return [sampler.draw(-1 - at) for at in range(count if poser.controls else 0)]


def idle_controls(poser: Poser, suspects: dict[Control, set[Node]]) -> list[Control]:
    """Those of `suspects` that move nothing in any of a few poses, but the nodes given with them."""
    idle, reader = list(suspects), poser.reader
    for values in probe_values(poser):
        if not idle:
            break
        pose = poser.evaluate(values)

        def moves(suspect: Control, values: list[float] = values, pose: Array = pose) -> bool:
            at = poser.controls.index(suspect)
            end = max(suspect.range, key=lambda end: abs(end - values[at]))
            shares = reader.differences(pose, poser.evaluate([*values[:at], end, *values[at + 1 :]]))
            return any(reader.parts[part] not in suspects[suspect] for part in np.flatnonzero(shares > 1))

        idle = [suspect for suspect in idle if not moves(suspect)]
    poser.evaluate(poser.defaults)
    return idle


def dead_drivers(poser: Poser, survey: Survey, members: list[Node]) -> list[Fault]:
    """A driver is dead if it fails whatever the controls."""
    sampler = Sampler(poser.controls, "probes", 8 * PROBES)
    poser.evaluate(poser.defaults)
    for at in range(8 * PROBES):
        if poser.dead_drivers:
            poser.evaluate(sampler.draw(at))
    causes = {}
    for driver in poser.dead_drivers:
        text = quoted(driver.fcurve.driver.expression)
        cause = f"dead driver: Blender fails to evaluate {text} for every input; correct it"
        if bpy.app.autoexec_fail and not driver.fcurve.driver.is_simple_expression:
            cause += ", or if it needs Python scripts enabled and you trust the file, give --trust-scripts"
        causes[driver.prop] = cause
    return [
        Fault(node, driver.place, causes[driver.prop])
        for node in members
        for driver in survey[node].drivers
        if driver.prop in causes and not driver.report.errors
    ]


def faults_of(poser: Poser, is_wrong: Iterable[bool], cause: str) -> list[Fault]:
    """`is_wrong` tells of each part. A copy's or a link's fault is its source's."""
    parts = [part for part, wrong in zip(poser.reader.parts, is_wrong, strict=True) if wrong]
    nodes = dict.fromkeys(Node(part.object, part.bone) for part in parts if isinstance(part, Node))
    return [Fault(node, node.place, cause) for node in nodes]
