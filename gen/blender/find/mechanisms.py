"""Tells the machine from scenery that moves.

A mechanism is a set of moving things that depend on each other or share a control. Those that show the
clearest signs of being rigged are the machine.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import bpy

from ..read.nodes import Node
from ..read.survey import Survey
from ..support.graphs import groups, reachable, reversed_links


class Rank(IntEnum):
    BACKDROP = 0  # in the background set, or it moves only cameras and lights
    LONE = 1  # one moving object
    LINKED = 2  # objects that move each other
    RIGGED = 3  # an armature, a property that drives, or the user's word


@dataclass
class Mechanism:
    seeds: list[Node]
    rank: Rank
    size: int  # how many objects with a shape it moves
    is_sound: bool


def _property_holders(survey: Survey, node: Node) -> list[object]:
    """The objects whose properties drive a node. A scene holds anybody's, so there each stands alone."""
    props = [prop for prop in survey[node].inputs if prop.is_user_defined]
    blocks = [(prop, prop.struct.id_data) for prop in props]
    return [Node(block) if isinstance(block, bpy.types.Object) else prop for prop, block in blocks]


def _rank(survey: Survey, seeds: list[Node], family: list[Node]) -> Rank:
    contents = survey.contents
    has_shape = any(node.has_shape or node.skinned_by(contents.skins) for node in family)
    if not has_shape and any(node.is_bystander for node in family):
        return Rank.LONE if any(node.bone for node in family) else Rank.BACKDROP
    if all(node.object in contents.shown and node.object not in contents.own for node in seeds):
        return Rank.BACKDROP
    holders = {holder for node in seeds for holder in _property_holders(survey, node)}
    if any(node.bones() for node in seeds) or (holders and len(holders.union(seeds)) > 1):
        return Rank.RIGGED
    reads = [target.node for node in seeds for target in survey[node].targets]
    is_linked = len(seeds) > 1 or holders or not all(node.is_bystander for node in reads)
    return Rank.LINKED if is_linked else Rank.LONE


def find_mechanisms(
    survey: Survey, seeds: list[Node], chosen: list[Node], below: Callable[[Node], list[Node]]
) -> list[Mechanism]:
    """`seeds` move by themselves. `chosen` are those of them that the user named."""

    def needs(node: Node) -> list[Node]:
        return survey.needs(node) + survey[node].refused_targets + survey.instancers(node) + node.bones()

    upstream = reachable(seeds, needs)
    # A still floor that two things stand on, or aim at, does not make them one.
    moving = reachable(seeds, reversed_links(upstream, needs))
    is_moving, is_seed = set(moving).__contains__, set(seeds).__contains__

    def links(node: Node) -> list[object]:
        return [*filter(is_moving, needs(node)), *_property_holders(survey, node)]

    mechanisms = []
    for nodes in groups(moving, links):
        own, family = list(filter(is_seed, nodes)), reachable(nodes, below)
        rank = _rank(survey, own, family) if set(chosen).isdisjoint(own) else Rank.RIGGED
        is_sound = not any(survey[node].report.errors for node in nodes)
        mechanisms.append(Mechanism(own, rank, sum(node.has_shape for node in family), is_sound))
    return mechanisms


def machine_among(mechanisms: list[Mechanism]) -> list[Mechanism]:
    """Among lone objects, one that cannot be compiled is the machine only if it is the largest."""
    top = max((each.rank for each in mechanisms), default=Rank.BACKDROP)
    best = [each for each in mechanisms if each.rank == top]
    largest = max((each.size for each in best if each.is_sound), default=-1)
    return [each for each in best if top > Rank.LONE or each.is_sound or each.size > largest]
