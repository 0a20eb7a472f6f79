"""Which of the scene's objects take part in the rig."""

from collections import defaultdict
from typing import Any

from ..read.nodes import Node
from ..read.survey import Survey, reachable
from ..support.report import Report, listed, quoted

IGNORE_MARK = "rigc_ignore"

BYSTANDERS = ("CAMERA", "LIGHT", "LIGHT_PROBE", "SPEAKER")


def skin_of(mesh: Any) -> Any:
    """The armature object that deforms this object, or None."""
    if mesh.parent and mesh.parent_type == "ARMATURE":
        return mesh.parent
    return next((each.object for each in mesh.modifiers if each.type == "ARMATURE" and each.object), None)


class _Finder:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        everything = sorted(survey.scene.objects, key=lambda each: each.name_full)
        self.objects = [Node(each) for each in everything if not each.get(IGNORE_MARK)]
        self.children: dict[Node, list[Node]] = defaultdict(list)
        for node in self.objects:
            if node.parent:
                self.children[node.parent].append(node)

    def is_lively(self, node: Node) -> bool:
        """An object with a motion of its own, be it one that is not supported."""
        if not (node.object.animation_data or len(node.object.constraints)):
            return False
        facts = self.survey[node]
        is_refused = any(", constraint " in error.place for error in facts.report.errors)
        return facts.moves_itself or facts.is_keyed or is_refused

    def below(self, node: Node) -> list[Node]:
        return node.bones() + self.children.get(node, [])

    def needs(self, node: Node) -> list[Node]:
        """An armature comes whole."""
        return self.survey.needs(node) + node.bones()

    def serves_bystanders(self, node: Node, watched: set[Node]) -> bool:
        """A turntable or a focus point: a helper that only moves cameras and lights."""
        family = reachable([node], self.below)
        only_helpers = all(each.is_object("EMPTY", "CURVE", *BYSTANDERS) for each in family)
        return only_helpers and any(each in watched or each.is_object(*BYSTANDERS) for each in family)

    def seeds(self) -> list[Node]:
        armatures = [node for node in self.objects if node.bones()]
        lively = [node for node in self.objects if self.is_lively(node)]
        watched = {
            each.node for node in lively if node.is_object(*BYSTANDERS) for each in self.survey[node].targets
        }
        lively = [node for node in lively if not node.is_object(*BYSTANDERS)]
        parts = [node for node in lively if not self.serves_bystanders(node, watched)]
        return armatures + parts or self.plain_chains() or lively

    def plain_chains(self) -> list[Node]:
        links = [node for node in self.objects if node.parent and not self.serves_bystanders(node, set())]
        return [end for node in links for end in (node.parent, node) if end]

    def seeds_around(self, chosen: Node) -> list[Node]:
        """`chosen`, and the objects that follow it. Other armatures are other rigs."""
        own = {chosen, *chosen.bones()}
        lively = [
            node
            for node in self.objects
            if not node.is_object("ARMATURE", *BYSTANDERS) and self.is_lively(node)
        ]

        def follows(node: Node) -> bool:
            needed = reachable([node], lambda each: [] if each in own else self.survey.needs(each))
            others = any(each.is_object("ARMATURE") and each not in own for each in needed)
            return not others and not own.isdisjoint(needed)

        return [chosen, *filter(follows, lively)]

    def riders(self, node: Node, other_armatures: bool) -> list[Node]:
        def rides(child: Node) -> bool:
            if child.is_object("ARMATURE"):
                return other_armatures
            if child.is_object(*BYSTANDERS):
                return not node.is_object("ARMATURE") and not self.survey[child].report.errors
            return not skin_of(child.object) or bool(self.children.get(child))

        return node.bones() + list(filter(rides, self.children.get(node, [])))


def find_members(survey: Survey, armature: str | None, handles: list[Node], report: Report) -> list[Node]:
    """Every node that moves, may be moved or is read, with its ancestors and what rides on it.

    Objects come by name, each armature followed by its bones. `handles` are members in any case.
    """
    finder = _Finder(survey)
    if armature is None:
        seeds = finder.seeds() + handles
    elif chosen := next(
        (node for node in finder.objects if armature in (node.name, node.object.name_full)), None
    ):
        seeds = finder.seeds_around(chosen) + handles
    else:
        names = [quoted(node.name) for node in finder.objects if node.is_object("ARMATURE")]
        report.error(
            "--armature",
            f"there is no object {quoted(armature)}; the armatures are: {listed(names) or 'none'}",
        )
        return []

    # What only hangs on a mere ancestor is scenery.
    read = [target.node for node in reachable(seeds, finder.needs) for target in survey[node].targets]
    riders = reachable(seeds + read, lambda node: finder.riders(node, other_armatures=armature is None))
    objects = sorted(
        {node.object for node in reachable(riders, finder.needs)}, key=lambda each: each.name_full
    )
    return [node for each in objects for node in (Node(each), *Node(each).bones())]
