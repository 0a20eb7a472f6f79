"""Has Blender pose the rig, and compares poses."""

import math
from array import array
from collections import Counter
from collections.abc import Sequence

from ..find.controls import Control
from ..find.space import RigSpace
from ..read.drivers import Driver
from ..read.nodes import Node
from ..read.properties import Property
from ..read.survey import Survey, reachable
from ..support import frames
from ..support.frames import Frame
from .stage import Stage

Values = Sequence[float]  # one for each control
Pose = list[Frame]  # one for each node

_MOST_UPDATES = 8
# The self-test's tolerances: metres and radians, and for what IK moves a share of the chain and radians.
POSITION_TOLERANCE = 1e-4
_TOLERANCE = (POSITION_TOLERANCE, math.radians(0.01))
_IK_TOLERANCE = (0.002, math.radians(0.2))


def _tolerances(
    survey: Survey, members: list[Node], chains: list[list[Node]], space: RigSpace
) -> dict[Node, tuple[float, float]]:
    """Of the nodes that IK moves, directly or not."""
    readers: dict[Node, list[Node]] = {node: [] for node in members}
    for node in members:
        for needed in survey.needs(node):
            readers[needed].append(node)
    tolerances: dict[Node, tuple[float, float]] = {}
    for chain in sorted(chains, key=space.length_now):
        distance = max(_IK_TOLERANCE[0] * space.length_now(chain), _TOLERANCE[0])
        tolerances |= dict.fromkeys(reachable(chain, readers.__getitem__), (distance, _IK_TOLERANCE[1]))
    return tolerances


class Poser:
    """Gives the frames of `nodes` in `space`."""

    def __init__(
        self,
        stage: Stage,
        survey: Survey,
        members: list[Node],
        controls: list[Control],
        nodes: list[Node],
        space: RigSpace,
    ) -> None:
        self.stage, self.controls, self.nodes, self._space = stage, controls, nodes, space
        self.defaults = [control.default for control in controls]
        drivers = {driver.prop: driver for node in members for driver in survey[node].drivers}
        self._drivers = list(drivers.values())
        self._curves = {prop: driver.fcurve for prop, driver in drivers.items()}
        self._failures: Counter[int] = Counter()
        self._evaluations = 0

        props = [control.prop for control in controls if control.prop]
        self._blocks = {prop.struct.id_data for prop in (*props, *drivers)}
        self._blocks |= {node.object for node in members if survey[node].constraints}
        chains = [chain for node in members for each in survey[node].constraints if (chain := each.chain())]
        in_chains = dict.fromkeys(bone for chain in chains for bone in chain)
        self.ik_starts = [prop for bone in in_chains for prop in bone.channel(bone.channel_name("rotation"))]
        # With its owner's index in `nodes`. IK's influence moves the goal, and blends no frames.
        self.influences = [
            (at, each.settings["influence"])
            for at, node in enumerate(nodes)
            for each in survey[node].constraints
            if not each.chain()
        ]
        loose = _tolerances(survey, members, chains, space)
        self._tolerances = [(node.length, *loose.get(node, _TOLERANCE)) for node in nodes]
        armatures = {node.object for node in nodes if node.bone}
        offsets = {bone: 16 * at for each in armatures for at, bone in enumerate(each.pose.bones)}
        self._slots = [(node.object, offsets.get(node.bone)) for node in nodes]
        self._bone_matrices = {each: array("f", bytes(64 * len(each.pose.bones))) for each in armatures}
        self._world_matrices = {node.object: array("f") for node in nodes}

    def _update(self) -> bytes:
        """Fills the buffers. Gives all of their bytes."""
        # A driver that once hit a domain error stays dead in Blender, unless revived.
        for driver in self._drivers:
            if not driver.fcurve.driver.is_valid:
                driver.fcurve.driver.is_valid = True
        self.stage.update(self._blocks)
        for armature, buffer in self._bone_matrices.items():
            armature.pose.bones.foreach_get("matrix", buffer)
        for holder, buffer in self._world_matrices.items():
            buffer[:] = array("f", [number for column in holder.matrix_world.col for number in column])
        return b"".join([*self._bone_matrices.values(), *self._world_matrices.values()])

    def _pose(self) -> Pose:
        placements = {
            holder: frames.product(self._space.from_world, frames.from_flat(buffer, 0))
            for holder, buffer in self._world_matrices.items()
        }
        pose = []
        for holder, offset in self._slots:
            if offset is None:
                pose.append(placements[holder])
            else:
                own = frames.from_flat(self._bone_matrices[holder], offset)
                pose.append(own if self._space.armature else frames.product(placements[holder], own))
        return pose

    def evaluate(self, values: Values) -> Pose:
        """Updates until the pose settles: in a cycle, Blender reads matrices from the update before."""
        for control, value in zip(self.controls, values, strict=True):
            if control.prop:
                control.prop.set(value)
            else:
                self.stage.set_frame(value)
        state = self._update()
        for _ in range(_MOST_UPDATES - 1):
            before, state = state, self._update()
            if state == before:
                break
        self._evaluations += 1
        self._failures.update(
            at for at, driver in enumerate(self._drivers) if not driver.fcurve.driver.is_valid
        )
        return self._pose()

    def shaken(self, shifts: Values) -> Pose:
        """The pose last evaluated, with `shifts` added to `ik_starts`, the rotations that IK starts from."""
        before = [prop.number() for prop in self.ik_starts]
        try:
            for prop, value, shift in zip(self.ik_starts, before, shifts, strict=True):
                prop.set(value + shift)
            self._update()
            return self._pose()
        finally:
            for prop, value in zip(self.ik_starts, before, strict=True):
                prop.set(value)

    def with_zero(self, prop: Property) -> Pose:
        """The pose last evaluated, with one number at 0 even if it is driven."""
        before, curve = prop.number(), self._curves.get(prop)
        try:
            if curve:
                curve.mute = True
            prop.set(0.0)
            self._update()
            return self._pose()
        finally:
            prop.set(before)
            if curve:
                curve.mute = False

    def dead_drivers(self) -> list[Driver]:
        """Those that failed in every evaluation so far."""
        return [self._drivers[at] for at, count in self._failures.items() if count == self._evaluations]

    def differences(self, first: Pose, second: Pose) -> list[float]:
        """For each node, in units of the self-test's tolerance. Infinite where a frame is not finite."""
        shares = []
        for a, b, (length, distance, angle) in zip(first, second, self._tolerances, strict=True):
            if a == b:
                shares.append(0.0)
            elif not (frames.is_finite(a) and frames.is_finite(b)):
                shares.append(math.inf)
            else:
                shift = max(
                    math.dist(frames.carry(a, (0, y, 0)), frames.carry(b, (0, y, 0))) for y in (0, length)
                )
                turn = max(math.dist(a[at], b[at]) / (math.hypot(*a[at]) or 1) for at in range(3))
                shares.append(max(shift / distance, turn / angle))
        return shares

    def difference(self, first: Pose, second: Pose) -> float:
        return max(self.differences(first, second), default=0.0)
