"""What each member becomes in the map: a bone, a socket, a fixed frame, or rig space itself."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ..read.nodes import Node
from ..read.survey import Survey, reachable
from ..support import frames
from ..support.frames import Frame
from ..support.report import Report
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


def _can_be_socket(node: Node) -> bool:
    return node.is_object("EMPTY") and frames.is_invertible(_own_frame(node))


class Layout:
    """Made with the scene at the default controls."""

    def __init__(self, survey: Survey, members: list[Node], handles: Iterable[Node], report: Report) -> None:
        self.names = name_nodes(members)
        children = children_of(members)
        movers = {*handles, *(node for node in members if node.bone or survey[node].moves_itself)}
        moving = set(reachable(movers, lambda node: children[node]))
        # Only a bone has a local space, or channels for a driver to write.
        local = {target.node for node in members for target in survey[node].targets if not target.in_world}
        needed = movers | local | {node for node in moving if not _can_be_socket(node)}

        armatures = [node for node in members if node.bones()]
        is_still = len(armatures) == 1 and armatures[0] not in needed
        self.space = RigSpace(survey.scene, armatures[0] if is_still else None)

        bones = set(reachable(needed, lambda node: filter(None, [self.parent(node)])))
        self.bones = [node for node in self._parents_first(children) if node in bones]
        self.sockets = [node for node in members if node in moving and node not in bones]
        self.rests: dict[Node, Frame] = {}
        for node in self.bones:
            self.rests[node] = self._rest(node, report)

    @staticmethod
    def _parents_first(children: dict[Node | None, list[Node]]) -> list[Node]:
        ordered, waiting = [], children[None][::-1]
        while waiting:
            ordered.append(waiting.pop())
            waiting += children[ordered[-1]][::-1]
        return ordered

    def parent(self, node: Node) -> Node | None:
        """In the map, where the armature that defines rig space is no bone."""
        return None if node.parent == self.space.armature else node.parent

    def _rest(self, node: Node, report: Report) -> Frame:
        if node.bone:
            own = frames.from_matrix(node.bone.bone.matrix_local)
            return own if self.space.armature else frames.product(self.rests[Node(node.object)], own)
        frame = self.space.frame_now(node)
        if frames.is_invertible(frame):
            return frame
        report.warning(
            node.place, "it is scaled to nothing at the default controls, so its rest frame is unscaled"
        )
        return frames.translation(frame[3])

    def seat(self, socket: Node) -> tuple[Node, Frame]:
        """The bone that carries a socket, and the socket's frame when that bone is at rest."""
        node, frame = socket, frames.IDENTITY
        while node not in self.rests and node.parent:
            node, frame = node.parent, frames.product(_own_frame(node), frame)
        return node, frames.product(self.rests[node], frame)
