"""Reads the frames that Blender has computed, and compares them."""

import bpy
import numpy as np

from ..find.instances import Copy, Part, instance_offset, source_of
from ..find.links import Link
from ..find.segments import Segment
from ..find.space import RigSpace
from ..read.nodes import Node
from ..read.survey import Survey
from ..support.arrays import Array, axes, lengths, read_matrices, stack
from ..support.graphs import reachable, reversed_links
from ..support.rules import IK_TOLERANCE, TOLERANCE

Pose = Array  # a matrix for each part, in rig space


def _tolerances(survey: Survey, members: list[Node], space: RigSpace) -> dict[Node, tuple[float, float]]:
    """Of the nodes that IK moves, directly or not."""
    chains = [chain for node in members for each in survey[node].constraints if (chain := each.chain())]
    readers = reversed_links(members if chains else [], survey.needs)
    tolerances: dict[Node, tuple[float, float]] = {}
    for chain in sorted(chains, key=space.length_now):
        distance = max(IK_TOLERANCE[0] * space.length_now(chain), TOLERANCE[0])
        tolerances |= dict.fromkeys(reachable(chain, readers), (distance, IK_TOLERANCE[1]))
    return tolerances


class PoseReader:
    """Of `parts`, where a copy comes after its source and its instancer. No object may be added meanwhile."""

    def __init__(self, survey: Survey, members: list[Node], parts: list[Part], space: RigSpace) -> None:
        self.parts = parts
        nodes = list(map(source_of, parts))
        places = {each: at for at, each in enumerate(bpy.data.objects)}
        self._objects = np.array([places[node.object] for node in nodes], int)
        self._armatures = list(dict.fromkeys(node.object for node in nodes if node.bone))
        bones = {bone: at for at, bone in enumerate(b for each in self._armatures for b in each.pose.bones)}
        self._on_bones = [at for at, node in enumerate(nodes) if node.bone]
        self._bones = [bones[nodes[at].bone] for at in self._on_bones]
        index = {part: at for at, part in enumerate(parts)}
        self._copies = [
            (at, index[part.instancer], stack([instance_offset(Node(part.way[-1]))])[0])
            for at, part in enumerate(parts)
            if isinstance(part, Copy)
        ]
        self._links = [(at, part.track, part.row) for at, part in enumerate(parts) if isinstance(part, Link)]
        self._segments = [
            (at, node.curve, node.index) for at, node in enumerate(nodes) if isinstance(node, Segment)
        ]
        self.from_world = stack([space.from_world])[0]

        loose = _tolerances(survey, members, space)
        self._lengths = np.array([node.length for node in nodes]).reshape(-1, 1)
        self._distances, self._angles = (
            np.array([loose.get(Node(node.object, node.bone), TOLERANCE) for node in nodes]).reshape(-1, 2).T
        )

    @staticmethod
    def placements() -> Array:
        """The world matrix of every object."""
        return read_matrices(bpy.data.objects, "matrix_world", len(bpy.data.objects))

    def read(self) -> Pose:
        world = self.placements()[self._objects].astype(float)
        with np.errstate(all="ignore"):
            if self._armatures:
                own = [
                    read_matrices(each.pose.bones, "matrix", len(each.pose.bones)) for each in self._armatures
                ]
                world[self._on_bones] = world[self._on_bones] @ np.concatenate(own)[self._bones]
            bent = {curve: curve.frames() for curve in {curve for _, curve, _ in self._segments}}
            if bent:
                places = [at for at, *_ in self._segments]
                world[places] = world[places] @ np.array(
                    [bent[curve][row] for _, curve, row in self._segments]
                )
            laid = {track: track.frames() for track in {track for _, track, _ in self._links}}
            for at, track, row in self._links:
                world[at] = laid[track][row]
            for at, instancer, offset in self._copies:
                world[at] = world[instancer] @ offset @ world[at]
            return self.from_world @ world

    def differences(self, first: Pose, second: Pose) -> Array:
        """For each part, in units of the self-test's tolerance. Infinite where a frame is not finite."""
        with np.errstate(all="ignore"):
            gaps = first - second
            heads = gaps[:, :3, 3]
            shifts = np.maximum(lengths(heads), lengths(heads + self._lengths * gaps[:, :3, 1]))
            sizes = lengths(axes(first))
            turns = (lengths(axes(gaps)) / np.where(sizes == 0, 1, sizes)).max(axis=1)
            return np.nan_to_num(
                np.maximum(shifts / self._distances, turns / self._angles), nan=np.inf, posinf=np.inf
            )

    def difference(self, first: Pose, second: Pose) -> float:
        return float(self.differences(first, second).max(initial=0.0))
