"""Finds the handles: the bones and objects that a person moves to pose the rig."""

import math
from dataclasses import replace

from ..read.nodes import GROUPS, Group, Node, Target, channel_node, component_name, group_of, is_locked
from ..read.properties import Property
from ..read.survey import Survey
from ..support.graphs import groups, reachable
from .choices import Choice, is_barred
from .controls import Control
from .layout import children_of
from .limits import limited_axes
from .membership import Cast

_SAME_PLACE = 1e-4  # Blender units


def _axis_channels(node: Node, group: Group, axis: int | None) -> list[Property]:
    """The channels that move a node along or about an axis, or all axes. Each of them does so on its own."""
    props = node.channel(node.channel_name(group))
    if props[0].name == "rotation_axis_angle":
        return props[:1]
    if props[0].name == "rotation_quaternion":
        props.remove(max(props, key=lambda prop: abs(prop.get())))  # a quaternion's length does nothing
    return [prop for prop in props if axis is None or component_name(prop) in ("xyz"[axis], "w")]


def _shows_shape(survey: Survey, node: Node, children: list[Node]) -> bool:
    return node.skinned_by(survey.contents.skins) or any(each.has_shape for each in (node, *children))


class _Finder:
    """Of one mechanism."""

    def __init__(self, survey: Survey, nodes: list[Node], idle: set[Property]) -> None:
        self.survey, self.nodes, self.idle = survey, nodes, idle
        self.found: dict[Property, Choice] = {}
        self.children = children_of(nodes)
        self.constraints = [constraint for node in nodes for constraint in survey[node].constraints]
        self.followers = {constraint.owner for constraint in self.constraints if constraint.row.steers}
        self.followers |= {bone for constraint in self.constraints for bone in constraint.chain()}
        self.has_shapes = any(_shows_shape(survey, node, []) for node in nodes)
        self.reads = [(node, target) for node in nodes for target in survey[node].targets]

    def add(self, node: Node, props: list[Property], reason: str) -> None:
        if props and not is_barred(node):
            in_use = node.channel_names_in_use()
            for prop in props:
                # A lock stops the mouse, and not the keys.
                is_free = self.survey.animation.keys_vary(prop) or not is_locked(prop)
                if prop.name in in_use and is_free and not self.survey.driver(prop) and prop not in self.idle:
                    self.found.setdefault(prop, Choice(reason))

    def add_read(self, target: Target, reason: str) -> None:
        for group in target.groups:
            self.add(
                target.node,
                _axis_channels(target.node, group, None if target.in_world else target.axis),
                reason,
            )

    def movers(self) -> set[Node]:
        handles = {node for node in map(channel_node, self.found) if node}
        return handles | self.followers | {node for node in self.nodes if self.survey[node].is_driven}

    def has_property_drivers(self) -> bool:
        """An influence that a property switches does not count: it moves nothing by itself."""
        channels = [
            prop for node in self.nodes if self.survey[node].is_driven for prop in node.channels_in_use()
        ]
        return any(
            prop.is_user_defined and not self.survey.driver(prop) for prop in self.survey.feeding(channels)
        )

    def is_free_bone(self, node: Node) -> bool:
        facts = self.survey[node]
        is_limited = any(constraint.struct.type.startswith("LIMIT") for constraint in facts.constraints)
        return bool(node.bone) and not (is_limited or facts.is_driven or node in self.followers)

    def grip(self, owner: Node, target: Target) -> Target:
        """What a person takes hold of to move an IK target: a parent that is there only to carry it."""
        node, shared = target.node, set(owner.ancestors())
        posed = {channel_node(prop) for prop in self.found if group_of(prop) != "scale"}
        while (
            target.reader == "ik" and node not in posed and (parent := node.parent) and parent not in shared
        ):
            others = [each for each in self.children[parent] if each != node]
            is_bare = not _shows_shape(self.survey, parent, others) and self.has_shapes
            is_one = math.dist(parent.world_frame()[3], node.world_frame()[3]) < _SAME_PLACE
            is_taken = parent in posed or parent in self.followers or self.survey[parent].is_driven
            is_fixed = parent.is_connected or all(parent.struct.lock_location) or parent.bones()
            if is_taken or is_fixed or not (is_bare or is_one) or any(not each.has_shape for each in others):
                break
            node = parent
        return replace(target, node=node)

    def add_declared(self, node: Node) -> None:
        """Keys, limits and custom shapes each say that a person moves this."""
        facts = self.survey[node]
        if facts.is_keyed:
            self.add(node, list(filter(self.survey.animation.keys_vary, node.channels_in_use())), "keyed")
        for constraint in facts.constraints:
            for group, axis in limited_axes(constraint):
                self.add(node, _axis_channels(node, group, axis), "has limits")
        if self.is_free_bone(node) and node.bone.custom_shape:
            # Riggers often leave all of scale unlocked without meaning it.
            for group in GROUPS if any(node.bone.lock_scale) else GROUPS[:2]:
                self.add(node, _axis_channels(node, group, None), "has a custom shape")

    def add_partly_locked(self) -> None:
        """Whoever locks some axes of a bone means the others to be used."""
        for node in filter(self.is_free_bone, self.nodes):
            for group in GROUPS:
                if any(getattr(node.bone, "lock_" + group)):
                    self.add(node, _axis_channels(node, group, None), "partly locked")

    def add_read_by_drivers(self) -> None:
        """A driver that measures in the world what already moves is a sensor, and asks for no handle."""
        targets = [target for _, target in self.reads if target.reader == "driver"]
        for target in targets:
            if not target.in_world:
                self.add_read(target, "read by a driver")
        driven = self.followers | {node for node in self.nodes if self.survey[node].is_driven}
        moving = set(reachable(driven, lambda node: self.children[node]))
        for target in targets:
            if target.in_world and target.node not in moving:
                self.add_read(target, "read by a driver")

    def add_constraint_targets(self) -> None:
        """A target is a pin instead if it rides on a moving part, or lies along a bone."""
        movers, nothing_declared = self.movers(), not self.found
        along_bones = [
            each.targets["target"].node
            for each in self.constraints
            if "head_tail" in each.settings and each.struct.head_tail > 0
        ]
        reads = [
            (owner, self.grip(owner, target))
            for owner, target in self.reads
            if target.reader != "driver" and target.groups
        ]
        pins, all_carriers = self.followers.union(along_bones), list(along_bones)
        for owner, target in reads:
            shared = set(owner.ancestors())
            ancestors = list(target.node.ancestors())
            carriers = [node for node in ancestors if node not in shared]
            is_plain_empty = target.node.is_object("EMPTY") and target.reader != "ik"
            if not movers.isdisjoint(ancestors if is_plain_empty else carriers):
                pins.add(target.node)
            all_carriers += carriers
        for _, target in reads:
            if target.node not in pins:
                self.add_read(target, "read by a constraint")
        only_pins = not self.found
        for node in all_carriers if nothing_declared else []:
            if node not in movers and not node.is_object("ARMATURE"):
                self.add(node, _axis_channels(node, "rotation", None), "carries a target")
        if only_pins and self.found:
            self.add_free_joints([node for node in self.nodes if node.bone and node not in pins])

    def add_idle_ik_targets(self) -> None:
        """Beside property drivers, an IK chain that those do not reach still needs its target moved."""
        driven = {node for node in self.nodes if self.survey[node].is_driven}
        moving = set(reachable((self.movers() - self.followers) | driven, lambda node: self.children[node]))
        for constraint in self.constraints:
            chain = constraint.chain()
            targets = [self.grip(constraint.owner, target) for target in constraint.targets.values()]
            if chain and moving.isdisjoint([*chain, *(target.node for target in targets)]):
                for target in targets:
                    if self.followers.isdisjoint([target.node, *target.node.ancestors()]):
                        self.add_read(target, "read by a constraint")

    def add_free_joints(self, joints: list[Node]) -> None:
        for node in joints:
            if node not in self.followers and not self.survey[node].moves_itself:
                # A joint's IK locks say how it turns, also where no IK constraint is at work.
                axes = [
                    at for at, axis in enumerate("xyz") if not getattr(node.bone, f"lock_ik_{axis}", False)
                ]
                for axis in axes:
                    self.add(node, _axis_channels(node, "rotation", axis), "in a plain chain")

    def add_plain_chain(self, machine: set[Node]) -> None:
        """The objects of mere scenery, such as what hangs on a camera's dolly, are no joints."""
        bones = [node for node in self.nodes if node.bone]
        joints = bones or [node for node in self.nodes if self.children[node] or node.has_shape]
        for node in joints:
            self.add(node, list(filter(self.survey.animation.keyed_values, node.channels_in_use())), "keyed")
        if not any(group_of(prop) == "rotation" for prop in self.found):
            self.add_free_joints(bones or [node for node in joints if node in machine])

    def find(self, cast: Cast, joints: set[Node]) -> dict[Property, Choice]:
        for node in self.nodes:
            self.add_declared(node)
        self.add_read_by_drivers()
        if self.has_property_drivers():
            self.add_idle_ik_targets()
        else:
            self.add_constraint_targets()
            is_seeded = not cast.seeds.isdisjoint(self.nodes)
            if self.found:
                self.add_partly_locked()
            elif is_seeded and not any(self.survey[node].drivers for node in self.nodes):
                self.add_plain_chain(cast.machine)
            if any(self.survey[node].is_keyed for node in self.nodes):
                self.add_free_joints([node for node in self.nodes if node in joints and node.has_shape])
        return self.found


def find_handles(survey: Survey, cast: Cast, idle: set[Property]) -> dict[Property, Choice]:
    """The channels to make controls of. Those in `idle` are known to move nothing."""
    found: dict[Property, Choice] = {}
    joints = set(cast.joints)
    for nodes in groups(cast.members, survey.needs):
        found |= _Finder(survey, nodes, idle).find(cast, joints)
    return found


def output_handles(survey: Survey, members: list[Node], targets: list[Target]) -> dict[Property, Choice]:
    """The free channels that outputs read, such as those of a slider bone for a shape key."""
    finder = _Finder(survey, members, set())
    for target in targets:
        if not target.in_world and target.node in members and target.node not in finder.followers:
            finder.add_read(target, "read by an output")
    return {prop: replace(choice, is_explicit=True) for prop, choice in finder.found.items()}


def idle_suspects(survey: Survey, members: list[Node], controls: list[Control]) -> dict[Control, set[Node]]:
    """The channels that were found and may move nothing, each with the nodes whose motion does not count.

    A constraint may override a channel, and a target may be read in part. A few probes could miss the moment
    at which a constraint lets go, so the keys of its owner then stay.
    """
    constraints = [each for node in members for each in survey[node].constraints]
    constrained = {node for each in constraints for node in (each.owner, *each.chain())}
    released = {
        node
        for each in constraints
        if any(map(survey.animation.changes, (each.settings["influence"], *each.switches)))
        for node in (each.owner, *each.chain())
    }
    # A helper is there to be read, or to carry nothing but what is.
    children = children_of(members)
    targets = {target.node for node in members for target in survey[node].targets}
    others = [
        node for node in members if _shows_shape(survey, node, []) or not (children[node] or node in targets)
    ]
    others += [node for node in constrained if any(each.row.steers for each in survey[node].constraints)]
    others += [node for node in members if survey[node].is_driven]
    others += [bone for each in constraints for bone in each.chain()]
    carriers = reachable(others, lambda node: filter(None, [node.parent]))
    helpers = set(members).difference(carriers)

    suspects = {}
    for control in controls:
        if control.node and control.prop and not control.choice.is_explicit:
            if control.prop not in survey.animation.tracks:
                if control.node in constrained or control.node in helpers:
                    suspects[control] = helpers
            elif control.node in constrained and control.node not in released:
                suspects[control] = set()
    return suspects
