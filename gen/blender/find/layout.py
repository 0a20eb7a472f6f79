"""What each member becomes in the map: a bone, a rider, a socket, a fixed frame, or rig space itself."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ..read.nodes import Node
from ..read.survey import Facts, Survey
from ..support import frames
from ..support.frames import Frame
from ..support.graphs import reachable
from ..support.report import Report
from .exclusions import Exclusions
from .instances import Copy, Part
from .links import Track
from .membership import Cast
from .segments import find_segments
from .space import RigSpace


def unique_name(wish: str, taken: set[str]) -> str:
    """Adds the name to `taken`."""
    name, count = wish, 1
    while name in taken:
        count += 1
        name = f"{wish} {count}"
    taken.add(name)
    return name


def name_nodes(members: list[Node]) -> dict[Node, str]:
    """A bone keeps its name against an object. Bones of one name each take their armature's too."""
    counts = Counter(node.name for node in members if node.bone)

    def wish(node: Node) -> str:
        if node.bone:
            return node.name if counts[node.name] == 1 else f"{node.object.name}.{node.name}"
        return f"{node.name} (object)" if counts[node.name] == 1 else node.name

    taken: set[str] = set()
    ordered = sorted(members, key=lambda node: (wish(node) != node.name, not node.bone))
    return {node: unique_name(wish(node), taken) for node in ordered}


def children_of(members: list[Node]) -> dict[Node | None, list[Node]]:
    children = defaultdict(list)
    for node in members:
        children[node.parent].append(node)
    return children


def _own_frame(node: Node) -> Frame:
    """An object's, in its parent's."""
    return frames.product(node.parent_offset(), frames.from_matrix(node.object.matrix_basis))


@dataclass(frozen=True)
class Seat:
    """Where something rides."""

    bone: Part
    rest: Frame  # its frame when that bone is at rest


class Layout:
    """Made with the scene at the default controls."""

    def __init__(
        self,
        survey: Survey,
        cast: Cast,
        exclusions: Exclusions,
        handles: Iterable[Node],
        readers: list[Facts],
        tracks: list[Track],
        report: Report,
    ) -> None:
        members, self._contents = cast.members, survey.contents
        children = children_of(members)
        movers = {*handles, *(node for node in members if node.bone or survey[node].moves_itself)}
        moving = set(reachable(movers, lambda node: children[node]))
        targets = [each for facts in readers for each in facts.targets]
        # Only a bone has a local space, or channels for a driver to write.
        local = {target.node for target in targets if not target.in_world}
        flat = {node for node in moving - movers if not frames.is_invertible(_own_frame(node))}
        needed = movers | local.intersection(members) | flat | cast.instancers
        needed |= {track.strip.node for track in tracks}

        armatures = [node for node in members if node.bones()]
        is_still = len(armatures) == 1 and armatures[0] not in needed | moving
        is_space = is_still and not self._contents.is_instanced(armatures[0].object)
        self.space = RigSpace(survey.scene, armatures[0] if is_space else None)

        bones = set(reachable(needed, lambda node: filter(None, [self.parent(node)])))
        self.bones = [node for node in self._parents_first(children) if node in bones]
        self.rests: dict[Part, Frame] = {}
        for node in self.bones:
            self.rests[node] = self._rest(node, report)
        self.segments = find_segments(survey, self.bones)
        for segment in self.segments:
            self.rests[segment] = frames.product(self.rests[segment.parent], segment.own_rest)
        riding = [node for node in members if node in moving and node not in bones]
        self.seats: dict[Part, Seat] = {node: self._seat(node) for node in riding}

        self.copies: list[Copy] = []  # those that are bones, each after its instancer
        for node in (*self.bones, *self.segments, *riding):
            for way in self._contents.ways_to(node.object):
                if not exclusions.hides(way):
                    self._add_copy(Copy(way, node), report)
        self.links = [link for track in tracks for link in track.links()]
        self.tracks = list(dict.fromkeys(link.track for link in self.links))
        for link in self.links:
            self.rests[link] = self._invertible(
                link, frames.product(self.space.from_world, link.rest), report
            )
        read = {target.node for target in targets}
        for node in riding:
            if self.is_only_instanced(node) and node not in read:
                del self.seats[node]
        self.names = self._name([*members, *self.segments])

    @staticmethod
    def _parents_first(children: dict[Node | None, list[Node]]) -> list[Node]:
        ordered, waiting = [], children[None][::-1]
        while waiting:
            ordered.append(waiting.pop())
            waiting += children[ordered[-1]][::-1]
        return ordered

    def is_only_instanced(self, node: Node) -> bool:
        return self._contents.is_instanced(node.object) and node.object not in self._contents.shown

    def parent(self, node: Node) -> Node | None:
        """In the map, where the armature that defines rig space is no bone."""
        return None if node.parent == self.space.armature else node.parent

    def _rest(self, node: Node, report: Report) -> Frame:
        if node.bone:
            own = frames.from_matrix(node.bone.bone.matrix_local)
            return own if self.space.armature else frames.product(self.rests[Node(node.object)], own)
        return self._invertible(node, self.space.frame_now(node), report)

    @staticmethod
    def _invertible(part: Part, frame: Frame, report: Report) -> Frame:
        if frames.is_invertible(frame):
            return frame
        report.warning(
            part.place, "it is scaled to nothing at the default controls, so its rest frame is unscaled"
        )
        return frames.translation(frame[3])

    def _seat(self, rider: Node) -> Seat:
        node, frame = rider, frames.IDENTITY
        while node not in self.rests and node.parent:
            node, frame = node.parent, frames.product(_own_frame(node), frame)
        return Seat(node, frames.product(self.rests[node], frame))

    def _placed(self, copy: Copy, rest: Frame) -> Frame:
        """A frame in rig space, moved from the collection to the instance."""
        in_world = frames.product(copy.placement(), frames.product(self.space.world, rest))
        return frames.product(self.space.from_world, in_world)

    def _add_copy(self, copy: Copy, report: Report) -> None:
        if seat := self.seats.get(copy.source):
            assert isinstance(seat.bone, Node)
            self._add_copy(Copy(copy.way, seat.bone), report)
            rest = self._placed(copy, seat.rest)
            if frames.is_invertible(rest):
                self.seats[copy] = Seat(Copy(copy.way, seat.bone), rest)
        elif copy not in self.rests:
            if isinstance(copy.instancer, Copy):
                self._add_copy(copy.instancer, report)
            self.rests[copy] = self._invertible(copy, self._placed(copy, self.rests[copy.source]), report)
            self.copies.append(copy)

    def _name(self, members: list[Node]) -> dict[Part, str]:
        """What is seen gets the plain name, if it is seen once."""
        plain = name_nodes(members)
        copies = [part for part in (*self.rests, *self.seats) if isinstance(part, Copy)]
        counts = Counter(copy.source for copy in copies)
        hidden = list(filter(self.is_only_instanced, members))
        names: dict[Part, str] = {
            node: name for node, name in plain.items() if not self.is_only_instanced(node)
        }
        taken = set(names.values())
        for copy in copies:
            is_unique = counts[copy.source] == 1 and self.is_only_instanced(copy.source)
            way = [] if is_unique else [each.name for each in copy.way]
            names[copy] = unique_name(".".join([*way, plain[copy.source]]), taken)
        for link in self.links:
            names[link] = unique_name(f"{plain[link.source]} {link.face + 1}", taken)
        return names | {node: unique_name(f"{plain[node]} (source)", taken) for node in hidden}
