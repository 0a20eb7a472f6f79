"""Collection instances. Blender poses a collection where it stands, and then shows it at each instancer."""

from dataclasses import dataclass

from ..read.contents import Instancers, instanced_collection
from ..read.nodes import Node
from ..support import frames
from ..support.frames import Frame
from .links import Link


def instance_offset(instancer: Node) -> Frame:
    """From the collection's world to the instancer's own space."""
    x, y, z = instanced_collection(instancer.object).instance_offset
    return frames.translation((-x, -y, -z))


@dataclass(frozen=True)
class Copy:
    """A node as one instance shows it."""

    way: Instancers
    source: Node

    @property
    def instancer(self) -> "Node | Copy":
        """The innermost."""
        inner = Node(self.way[-1])
        return Copy(self.way[:-1], inner) if len(self.way) > 1 else inner

    @property
    def place(self) -> str:
        return f"{self.source.place} in {Node(self.way[0]).place}"

    @property
    def length(self) -> float:
        return self.source.length

    def placement(self) -> Frame:
        """From the collection's world to the scene's, now."""
        return frames.product(self.instancer.world_frame(), instance_offset(Node(self.way[-1])))

    def world_frame(self) -> Frame:
        return frames.product(self.placement(), self.source.world_frame())


Part = Node | Copy | Link


def source_of(part: Part) -> Node:
    return part if isinstance(part, Node) else part.source
