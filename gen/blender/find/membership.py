"""Which of the scene's objects take part in the rig."""

from dataclasses import dataclass, field
from typing import Any

from ..read.nodes import Node
from ..read.survey import Survey
from ..support.graphs import reachable, reversed_links
from ..support.report import Report, listed, quoted
from .exclusions import Exclusions
from .mechanisms import Mechanism, Rank, find_mechanisms, machine_among

_LINKS_OF_AN_ARM = 3  # beside keyed objects, a shorter chain of parents is taken for furniture


@dataclass
class Cast:
    """Objects come by name, each armature followed by its bones."""

    members: list[Node] = field(default_factory=list)  # all that goes into the map
    machine: set[Node] = field(default_factory=set)  # those of them that are not scenery
    seeds: set[Node] = field(default_factory=set)  # those that the rest is there for
    joints: list[Node] = field(default_factory=list)  # of a plain chain that stands beside keyed objects
    instancers: set[Node] = field(default_factory=set)  # those that show members
    helpers: set[Any] = field(default_factory=set)  # the objects outside it that move only cameras and lights


def _is_metarig(node: Node, armatures: list[Node]) -> bool:
    """Rigify gives the rig that it generates a bone "ORG-x" for each bone "x" of the metarig."""
    names = [bone.name for bone in node.bones()]
    return any(
        2 * sum(f"ORG-{name}" in other.object.pose.bones for name in names) > len(names)
        for other in armatures
        if other != node
    )


class _Finder:
    def __init__(self, survey: Survey, exclusions: Exclusions) -> None:
        self.survey, self.exclusions, self.contents = survey, exclusions, survey.contents
        self.objects = [node for node in map(Node, self.contents.objects) if node not in exclusions]
        self.children = reversed_links(self.objects, lambda node: filter(None, [node.parent]))
        self.lively = list(filter(self.is_lively, self.objects))
        self.watched = {
            each.node for node in self.lively if node.is_bystander for each in survey[node].targets
        }

    def is_lively(self, node: Node) -> bool:
        """An object with a motion of its own, be it one that is not supported."""
        is_on_skin = node.has_vertex_parent and node.parent and node.parent.skin
        if not (node.object in self.survey.animated or len(node.object.constraints) or is_on_skin):
            return False
        facts = self.survey[node]
        return facts.moves_itself or facts.is_keyed

    def bones(self, node: Node) -> list[Node]:
        return [bone for bone in node.bones() if bone not in self.exclusions]

    def below(self, node: Node) -> list[Node]:
        return self.bones(node) + self.children(node)

    def instancers(self, node: Node) -> list[Node]:
        return [each for each in self.survey.instancers(node) if each not in self.exclusions]

    def needs(self, node: Node) -> list[Node]:
        """An armature comes whole."""
        return self.survey.needs(node) + self.survey.solvers(node) + self.bones(node) + self.instancers(node)

    def serves_bystanders(self, node: Node) -> bool:
        """A camera or a light, or a turntable or focus point that moves nothing else."""
        if node.bone or node.has_shape:
            return False
        family = reachable([node], self.below)
        only_helpers = not any(each.has_shape or each.bone for each in family)
        return only_helpers and any(each in self.watched or each.is_bystander for each in family)

    def is_in_scene(self, node: Node) -> bool:
        return node.object in self.contents.own

    def armatures(self) -> list[Node]:
        found = [node for node in self.objects if self.bones(node)]
        plans = [
            node for node in found if _is_metarig(node, found) and node.object not in self.contents.skins
        ]
        return [node for node in found if node not in plans]

    def plain_links(self, fewest: int) -> list[Node]:
        """The objects of the chains of parents that nothing moves, and that have at least `fewest` shapes."""
        moved = set(reachable(self.lively, self.children))
        links = [
            node for node in self.objects if node.parent and node not in moved and self.is_in_scene(node)
        ]
        chains = [[node, *node.ancestors()] for node in links if not self.serves_bystanders(node)]
        long = [chain for chain in chains if sum(node.has_shape for node in chain) >= fewest]
        return list(dict.fromkeys(node for chain in long for node in chain if node not in self.exclusions))

    def around(self, chosen: Node) -> list[Node]:
        """`chosen`, and the objects that follow it. Other armatures are other rigs."""
        own = {chosen, *chosen.bones()}

        def follows(node: Node) -> bool:
            needed = reachable([node], lambda each: [] if each in own else self.survey.needs(each))
            others = any(each.is_object("ARMATURE") and each not in own for each in needed)
            return not others and not (own.isdisjoint(needed) and inputs.isdisjoint(self.survey[node].inputs))

        inputs = {prop for node in own for prop in self.survey[node].inputs if prop.is_user_defined}
        return [chosen, *filter(follows, self.lively)]

    def is_wanted(self, node: Node) -> bool:
        """A camera or a light that merely watches is not."""
        facts = self.survey[node]
        return not self.serves_bystanders(node) or any(prop.is_user_defined for prop in facts.inputs)

    def riders(self, node: Node) -> list[Node]:
        def rides(child: Node) -> bool:
            if child in self.exclusions:
                return False
            if self.children(child):
                return True
            return not (child.skin or (child.is_bystander and node.is_object("ARMATURE")))

        return self.bones(node) + list(filter(rides, self.children(node)))

    def gather(self, seeds: list[Node]) -> set[Node]:
        """With what they need, and what rides on them. What only hangs on a mere ancestor is scenery."""
        read = [each.node for node in reachable(seeds, self.needs) for each in self.survey[node].targets]
        riders = reachable([node for node in seeds + read if node not in self.exclusions], self.riders)
        return set(reachable(riders, self.needs))

    def cast(self, machine: list[Node], scenery: list[Node], joints: list[Node]) -> Cast:
        members = self.gather(machine + scenery)
        objects = sorted({node.object for node in members}, key=lambda each: each.name_full)
        ordered = [node for each in objects for node in (Node(each), *Node(each).bones()) if node in members]
        own = self.gather(machine) if scenery else members
        # A camera or a light rides along if it can, and is no reason to refuse.
        parts = [node for node in own if not self.serves_bystanders(node)]
        own = set(reachable(parts, self.needs)) or own
        helpers = reachable(filter(self.serves_bystanders, self.lively), self.below)
        instancers = {each for node in ordered for each in self.instancers(node)}
        return Cast(
            ordered,
            own,
            {*machine, *scenery},
            joints,
            instancers,
            {node.object for node in set(helpers) - members},
        )

    def wanted_seeds(self, mechanisms: list[Mechanism], handles: list[Node]) -> list[Node]:
        return [node for each in mechanisms for node in each.seeds if node in handles or self.is_wanted(node)]

    def whole_scene(self, handles: list[Node]) -> Cast:
        seeds = list(dict.fromkeys(self.armatures() + self.lively + handles))
        mechanisms = find_mechanisms(self.survey, seeds, handles, self.below)
        machine = machine_among(mechanisms)
        rank = machine[0].rank if machine else Rank.BACKDROP
        joints = []
        if rank <= Rank.LONE:
            has_rig = rank == Rank.LONE and any(each.is_sound for each in machine)
            joints = self.plain_links(_LINKS_OF_AN_ARM if has_rig else 0)
        if joints and rank == Rank.LONE and not has_rig and max(each.size for each in machine) >= len(joints):
            joints = []
        machine = [] if joints else machine
        taken = set(map(id, machine))
        scenery = [
            each
            for each in mechanisms
            if id(each) not in taken and each.rank > Rank.BACKDROP and any(map(self.is_in_scene, each.seeds))
        ]
        own = (
            joints or self.wanted_seeds(machine, handles) or [node for each in machine for node in each.seeds]
        )
        return self.cast(own, self.wanted_seeds(scenery, handles), joints)


def _leave_out_other_rigs(finder: _Finder, seeds: list[Node]) -> None:
    needed = set(reachable(seeds, finder.needs))
    for node in finder.armatures():
        if node not in needed:
            finder.exclusions.leave_out(node, "--armature chose another")


def find_cast(
    survey: Survey, exclusions: Exclusions, armature: str | None, handles: list[Node], report: Report
) -> Cast:
    """Every node that moves, may be moved or is read, with its ancestors and what rides on it.

    `handles` are part of the machine in any case.
    """
    finder = _Finder(survey, exclusions)
    handles = [node for node in handles if node not in exclusions]
    if armature is None:
        return finder.whole_scene(handles)
    chosen = next((node for node in finder.objects if armature in (node.name, node.object.name_full)), None)
    if chosen is None:
        names = listed([quoted(node.name) for node in finder.objects if node.is_object("ARMATURE")])
        report.error(
            "--armature", f"there is no object {quoted(armature)}; the armatures are: {names or 'none'}"
        )
        return Cast()
    seeds = [node for node in finder.around(chosen) if node == chosen or finder.is_wanted(node)] + handles
    _leave_out_other_rigs(finder, seeds)
    return finder.cast(seeds, [], [])
