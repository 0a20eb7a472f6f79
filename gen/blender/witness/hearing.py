"""Puts the scene before the witness: through the test poses, through other inputs, and along the timeline."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import bpy
import numpy as np

from ..find.exclusions import Exclusions, Fault
from ..find.layout import Layout
from ..find.membership import Cast
from ..pose.poser import Poser
from ..pose.poses import Sample, Tick, history_faults
from ..pose.probes import faults_of, probe_values
from ..pose.stage import Stage, is_visibility
from ..read.nodes import Node
from ..read.properties import Property
from ..read.survey import Survey
from ..support.arrays import Array, read_points
from ..support.graphs import reachable
from ..support.jsontext import Json
from .causes import cause_of
from .claims import Claim, Claims
from .eye import Eye, Sight, watching
from .inputs import other_values, stray_properties, timeline_frames
from .judge import Judge, Miss
from .modifiers import strip_modifiers

_FROZEN = (
    "along the timeline it moves otherwise than its controls say, so a setting that cannot be a control has"
    " keys; remove them, and key a number such as an influence instead"
)


@dataclass(frozen=True)
class Case:
    """What the exporter made of the scene."""

    survey: Survey
    cast: Cast
    exclusions: Exclusions
    layout: Layout
    map: Json
    enabled: set[Any]  # the objects that posing needs
    drawn: set[Any]  # the objects that a viewport or a render shows
    frozen: set[Property]  # keyed, but by the user's choice no controls
    shape_keys: dict[Any, list[Any]]  # those that are outputs, by object


@dataclass(frozen=True)
class Verdict:
    faults: list[Fault]
    moves_a_shape: bool  # the controls move some geometry of the machine


def drawn_objects(stage: Stage, survey: Survey) -> set[Any]:
    """Call it before anything is revealed or disabled."""
    layer, contents = stage.view_layer, survey.contents
    seen = {each for each in layer.objects if not each.hide_render or each.visible_get(view_layer=layer)}
    return (seen | (contents.shown - contents.own)) - contents.widgets


class _Hearing:
    def __init__(self, case: Case, poser: Poser, tick: Tick) -> None:
        self.case, self.poser, self.stage, self.tick = case, poser, poser.stage, tick
        self.members = set(case.cast.members)
        self.controls = {control.prop for control in poser.controls if control.prop}
        self.strays = stray_properties(self.stage.scene, self.controls)
        self.uses_time = False
        self.blended = set(case.shape_keys)  # the objects whose shape goes unjudged for now

    @contextmanager
    def playing(self) -> Iterator[None]:
        """With the keys at work again, but for those that the user froze and those that hide objects."""
        animation, scene = self.case.survey.animation, self.stage.scene
        held = [*self.case.frozen, *filter(is_visibility, animation.tracks)]
        still = {track.curve for prop in held for track in animation.tracks[prop]}
        with Stage(scene) as moment:
            for curve in set(animation.assigned_curves) - still:
                moment.change(curve, "mute", False)
            moment.callback(moment.set_frame, scene.frame_start)
            yield

    def enable_what_can_move(self) -> None:
        """The dependency graph tells what each input reaches. All else stays disabled."""
        stage, contents = self.stage, self.case.survey.contents
        offstage = set(bpy.data.objects).difference(contents.shown)
        in_instances = set(filter(contents.is_instanced, contents.shown))
        always = self.case.enabled | ((offstage | in_instances) - stage.disabled)
        for collection in stage.scene.collection.children_recursive:
            stage.change(collection, "hide_viewport", collection.hide_viewport and collection.hide_render)
        stage.enable_only(always | self.case.drawn)
        with watching() as changes:
            with self.playing():
                stage.update()
                changes.touched.clear()
                stage.set_frame(stage.scene.frame_start + 1)
                self.uses_time = bool(changes.touched or self.case.survey.animation.assigned_curves)
            stage.update({prop.struct.id_data for prop in (*self.controls, *self.strays)})

        def showing(source: Any) -> list[Any]:
            on_points = [source.parent] if source.parent and source.parent.instance_type != "NONE" else []
            return contents.instancers(source) + on_points

        stirred = self.case.drawn.intersection(reachable(changes.touched, showing))
        stage.enable_only(always | stirred | (self.case.drawn & {node.object for node in self.members}))
        stage.reveal(list(stirred & contents.own))

    def interest(self, sight: Sight, claim: Claim) -> tuple[bool, bool]:
        case = self.case
        nodes = {Node(sight.owner), Node(sight.source), *map(Node, claim.way)}
        if sight.owner not in case.survey.contents.shown or sight.owner in case.cast.helpers:
            return False, False
        if not sight.is_instance and any(
            track.strip.node.object == sight.owner for track in case.layout.tracks
        ):
            return True, False  # its links stand for its shape
        is_drawn = sight.owner in case.drawn
        is_left_out = any(case.exclusions.cover(node, self.members, by_user=True) for node in nodes)
        is_judged = (
            is_drawn and not is_left_out and not any(node in case.exclusions for node in nodes & self.members)
        )
        is_seen = sight.points is not None or sight.source.type == "EMPTY"
        return claim.rest is not None or (
            is_judged and is_seen
        ), is_judged and sight.source not in self.blended

    @contextmanager
    def straying(self, props: list[Property], side: int) -> Iterator[None]:
        with Stage(self.stage.scene) as moment:
            moment.keep(props)
            for prop in props:
                prop.set(other_values(prop)[side])
                prop.struct.id_data.update_tag()
            yield

    def try_strays(self, judge: Judge, samples: list[Sample]) -> None:
        for side, sample in enumerate((samples[0], samples[-1]) if self.strays else ()):
            for each_side in (side, 1 - side):
                with self.straying(self.strays, each_side):
                    self.poser.evaluate(sample.values)
                    judge.judge(sample.pose)
                self.tick()

    def play_timeline(self, judge: Judge) -> list[Fault]:
        """Then sets the controls as the keys had them, which must give the same bones."""
        poser, records = self.poser, []
        with self.playing():
            for frame in timeline_frames(self.stage.scene, self.case.survey.animation, self.controls):
                self.stage.set_frame(frame)
                records.append((poser.values_now(), pose := poser.settle()))
                judge.judge(pose)
                self.tick()
        shares = np.array(
            [poser.reader.differences(pose, poser.evaluate(values)) for values, pose in records]
        )
        return faults_of(poser, ((shares > 1) & np.isfinite(shares)).any(axis=0), _FROZEN)

    def is_on_machine(self, sight: Sight) -> bool:
        nodes = (Node(sight.owner), Node(sight.source))
        return any(node in self.case.cast.machine or node.skin in self.case.cast.machine for node in nodes)

    def moved_by_machine(self, judge: Judge, suspects: list[int]) -> set[int]:
        """Those of these sights that the machine's own inputs move. The frame is everybody's."""
        survey, machine = self.case.survey, self.case.cast.machine
        inputs = {prop for node in machine for prop in survey[node].inputs}
        is_own = [each.prop in inputs or each.node in machine for each in self.poser.controls]
        holders = {node.object for node in machine} | {prop.struct.id_data for prop in inputs}
        holders = holders.union(node.object.data for node in machine) - {survey.scene}
        strays = [prop for prop in self.strays if prop.struct.id_data in holders]
        found: set[int] = set()
        for at, values in enumerate(probe_values(self.poser) if suspects else ()):
            with self.straying(strays, at % 2):
                self.poser.evaluate(np.where(is_own, values, self.poser.defaults).tolist())
                found.update(judge.stirred(suspects))
        return found

    def faults(self, judge: Judge, sights: list[Sight]) -> list[Fault]:
        others = [at for at in judge.misses if not self.is_on_machine(sights[at])]
        scenery = set(others) - self.moved_by_machine(judge, others)
        faults = []
        for at, miss in sorted(judge.misses.items(), key=lambda item: sights[item[0]].source.name_full):
            sight, claim = sights[at], judge.claims[at]
            owner, source = Node(sight.owner), Node(sight.source)
            is_part = bool(claim.way) and at not in scenery
            place = f"{source.place} in {owner.place}" if is_part else owner.place
            cause = cause_of(sight, miss, bool(claim.way))
            is_in_shape = miss is not Miss.FRAME or (sight.is_instance and not claim.way)
            faults.append(Fault(source if is_part else owner, place, cause, is_in_shape, at not in scenery))
        return list(dict.fromkeys(faults))

    def unskinned_points(self) -> dict[Any, Array]:
        """Of the meshes that B-Bones deform."""
        armatures, skins = (
            {each.object for each in self.case.layout.segments},
            self.case.survey.contents.skins,
        )
        meshes = [mesh for each in armatures for mesh in skins.get(each, ()) if mesh.type == "MESH"]
        with Stage(self.stage.scene) as moment:
            moment.undo_skins(meshes, armatures)
            return {
                mesh: read_points(mesh.evaluated_get(moment.view_layer.depsgraph).data) for mesh in meshes
            }

    def sit(self, samples: list[Sample]) -> Verdict:
        poser, case, unskinned = self.poser, self.case, self.unskinned_points()
        poser.doubt_settling()
        pose = poser.evaluate(poser.defaults)
        graph, reader = poser.stage.view_layer.depsgraph, poser.reader
        with watching() as changes, np.errstate(all="ignore"):
            eye = Eye(graph, changes)
            claims = Claims(case.map, case.layout, reader.parts, case.survey.contents)
            judge = Judge(eye, graph, claims, reader.from_world, pose, self.interest, unskinned)

            def watch(sample: Sample) -> None:
                judge.judge(sample.pose)
                self.tick()

            faults = history_faults(poser, samples, watch)
            moved = [eye.sights[at] for at in np.flatnonzero(judge.moved)]
            if not faults:
                self.try_strays(judge, samples)
                faults = self.play_timeline(judge) if self.uses_time else []
                faults += self.faults(judge, eye.sights)
        return Verdict(faults, any(each.points is not None and self.is_on_machine(each) for each in moved))

    def sit_without_shape_keys(self, samples: list[Sample]) -> Verdict:
        """An output carries its key's own change. Whatever else reshapes that mesh still shows."""
        self.blended = set()
        with Stage(self.stage.scene) as moment:
            for key in (key for keys in self.case.shape_keys.values() for key in keys):
                moment.change(key, "mute", True)
            return self.sit(samples)


def hear(case: Case, poser: Poser, samples: list[Sample], tick: Tick) -> Verdict:
    """`samples` start with the defaults, where the scene is left."""
    cutters = strip_modifiers(poser.stage, case.survey, case.layout, case.drawn)
    # A cutter's shape key reshapes the mesh that it cuts, which no output carries.
    keys = {holder: own for holder, own in case.shape_keys.items() if holder not in cutters}
    hearing = _Hearing(replace(case, drawn=case.drawn | cutters, shape_keys=keys), poser, tick)
    poser.evaluate(poser.defaults)
    hearing.enable_what_can_move()
    verdict = hearing.sit(samples)
    if keys:
        verdict = Verdict(
            verdict.faults or hearing.sit_without_shape_keys(samples).faults, moves_a_shape=True
        )
    poser.evaluate(poser.defaults)
    return verdict
