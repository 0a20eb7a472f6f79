"""Has Blender show what a track's links are before the bend, and how much the bend distorts them."""

from collections.abc import Container, Iterable
from typing import Any

from ..find.exclusions import Fault
from ..find.links import BentTrack, Track
from ..find.space import metres_per_unit
from ..read.nodes import Node
from ..read.strips import Strip
from ..read.survey import Survey
from ..support.arrays import read_points
from ..support.report import Report
from ..support.rules import POSITION_TOLERANCE
from .poser import Poser
from .poses import Sample
from .stage import Stage


def _mesh_without(stage: Stage, strip: Strip, modifiers: Iterable[Any]) -> tuple[Any, list[Any]]:
    """Its points, and the indices of each face's."""
    with Stage(stage.scene) as moment:
        for modifier in modifiers:
            moment.change(modifier, "show_viewport", False)
        moment.update()
        mesh = strip.node.object.evaluated_get(moment.view_layer.depsgraph).data
        return read_points(mesh), [list(face.vertices) for face in mesh.polygons]


def _track(stage: Stage, strip: Strip, sources: list[Node]) -> Track | None:
    graph = stage.view_layer.depsgraph
    if strip.shows_faces:
        return Track(strip, graph, sources, *_mesh_without(stage, strip, [strip.bend]))
    for modifier in strip.finishes:
        stage.change(modifier, "show_viewport", False)
    stage.change(strip.array, "use_merge_vertices", False)
    link, _ = _mesh_without(stage, strip, [strip.array, strip.bend])
    copies, _ = _mesh_without(stage, strip, [strip.bend])
    return BentTrack(strip, graph, link, copies) if len(link) else None


def find_tracks(
    stage: Stage, survey: Survey, nodes: list[Node], handles: Container[Node | None]
) -> list[Track]:
    """The strips among `nodes` that move against their curves. The others keep their shape."""

    def movers(node: Node) -> set[Node]:
        lineage = (node, *node.ancestors())
        return {each for each in lineage if each.bone or each in handles or survey[each].moves_itself}

    def travels(strip: Strip) -> bool:
        own, facts = movers(strip.path.curve), survey[strip.node]
        others = [strip.node, *(hook.target.node for hook in strip.path.hooks)]
        changing = [*facts.drivers, *survey.animation.tracks, *survey.animation.exposed]
        return any(movers(each) != own for each in others) or not set(changing).isdisjoint(
            strip.path.inputs()
        )

    tracks = []
    for node in nodes:
        strip = survey[node].strip
        if strip and node.object in survey.contents.own and travels(strip):
            sources = [each for each in nodes if each.parent == node and movers(each) == movers(node)]
            tracks.append(_track(stage, strip, sources))
            stage.update()
    return list(filter(None, tracks))


def bend_faults(
    poser: Poser, tracks: Iterable[Track], samples: list[Sample], is_accepted: bool, report: Report
) -> list[Fault]:
    """Of the tracks whose links Blender bends. If rigid links are accepted, a note says what they lose."""
    bends = {track: 0.0 for track in tracks if isinstance(track, BentTrack)}
    for sample in samples if bends else ():
        poser.evaluate(sample.values)
        bends = {track: max(most, track.bend()) for track, most in bends.items()}
    faults = []
    for track, bend in bends.items():
        node, metres = track.strip.node, bend * metres_per_unit(poser.stage.scene)
        loss = f"its Curve modifier bends each copy, so a rigid link is off by up to {1000 * metres:.3g} mm"
        if metres > POSITION_TOLERANCE and is_accepted:
            report.note(node.place, loss)
        elif metres > POSITION_TOLERANCE:
            remedy = "accept that with --rigid-links, or instance the link on the faces of a strip"
            faults.append(Fault(node, node.place, f"{loss}; {remedy}", is_in_shape=True))
    return faults
