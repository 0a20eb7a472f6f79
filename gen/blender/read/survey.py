"""What each node depends on, and what is wrong with it. Nodes are read when first asked for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..support.report import Report, quoted
from .animation import Animation
from .constraints import Constraint, read_constraints
from .drivers import Driver, read_driver
from .measures import Measure, Time
from .nodes import Node, Target, channel_node, component_name, group_of
from .properties import Property

T = TypeVar("T")

_IK_SETTINGS = [
    "ik_stretch",
    *(
        f"{name}_{axis}"
        for name in ("lock_ik", "use_ik_limit", "ik_min", "ik_max", "ik_stiffness")
        for axis in "xyz"
    ),
]
_BONE_SETTINGS = ("use_inherit_rotation", "use_local_location", "inherit_scale")


def reachable(starts: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> list[T]:
    """`starts` and all that they lead to, each once, nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for item in found:
        for neighbour in neighbours(item):
            if neighbour not in seen:
                seen.add(neighbour)
                found.append(neighbour)
    return found


def is_simulated(holder: Any, scene: Any) -> bool:
    body, physics = holder.rigid_body, scene.rigidbody_world
    return bool(
        body and physics and physics.enabled and body.type == "ACTIVE" and body.enabled and not body.kinematic
    )


@dataclass
class Facts:
    """Of one node. Drivers count with all the drivers that feed them."""

    constraints: list[Constraint] = field(default_factory=list)
    drivers: list[Driver] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    inputs: list[Property] = field(
        default_factory=list
    )  # undriven: constraints' settings, and what drivers read
    reads_time: bool = False
    is_driven: bool = False  # in a channel that counts
    is_keyed: bool = False  # likewise, and the keys vary
    report: Report = field(default_factory=Report)

    @property
    def moves_itself(self) -> bool:
        return self.is_driven or bool(self.constraints)


class Survey:
    def __init__(self, scene: Any) -> None:
        self.scene = scene
        self.animation = Animation(scene)
        self._facts: dict[Node, Facts] = {}
        self._drivers: dict[Property, Driver] = {}

    def driver(self, prop: Property) -> Driver | None:
        if prop not in self._drivers and prop in self.animation.drivers:
            self._drivers[prop] = read_driver(prop, self.animation.drivers[prop], self.animation)
        return self._drivers.get(prop)

    def feeding(self, props: Iterable[Property]) -> list[Property]:
        """`props` and all the properties that their drivers read, however indirectly."""

        def read_by(prop: Property) -> list[Property]:
            driver = self.driver(prop)
            return (
                [each for each in driver.variables.values() if isinstance(each, Property)] if driver else []
            )

        return reachable(props, read_by)

    def __getitem__(self, node: Node) -> Facts:
        if node not in self._facts:
            self._facts[node] = self._read(node)
        return self._facts[node]

    def needs(self, node: Node) -> list[Node]:
        """The nodes that this one's pose is computed from, IK chains apart."""
        return [target.node for target in self[node].targets] + ([node.parent] if node.parent else [])

    def _read(self, node: Node) -> Facts:
        facts = Facts()
        facts.constraints = read_constraints(node, self.animation, facts.report)
        in_use = node.channels_in_use()
        facts.is_keyed = any(map(self.animation.keys_vary, in_use))
        driven = [prop for name in node.channel_names() for prop in node.channel(name) if self.driver(prop)]
        facts.is_driven = any(prop in in_use for prop in driven)
        for prop in (prop for prop in driven if prop not in in_use):
            cause = (
                "the bone is connected"
                if "location" in prop.name
                else f"the mode is {node.struct.rotation_mode}"
            )
            facts.report.warning(prop.place, f"its driver moves nothing, since {cause}")

        settings = [prop for constraint in facts.constraints for prop in constraint.inputs()]
        facts.targets = [target for constraint in facts.constraints for target in constraint.targets.values()]
        for prop in self.feeding(driven + settings):
            self._add_input(facts, prop)
        self._check_fixed_settings(node, facts)
        if not node.bone:
            self._check_object(node, facts.report)
        return facts

    def _add_input(self, facts: Facts, prop: Property) -> None:
        if driver := self.driver(prop):
            facts.drivers.append(driver)
            facts.report.include(driver.report)
            for variable in driver.variables.values():
                facts.reads_time |= isinstance(variable, Time)
                facts.targets += variable.targets if isinstance(variable, Measure) else ()
        else:
            facts.inputs.append(prop)
        if not driver and (node := channel_node(prop)):
            axis = {"x": 0, "y": 1, "z": 2}.get(component_name(prop))
            facts.targets.append(Target(node, "driver", (group_of(prop),), in_world=False, axis=axis))

    def _check_fixed_settings(self, node: Node, facts: Facts) -> None:
        fixed = [Property(node.struct, "rotation_mode")]
        fixed += [Property(node.bone.bone, name) for name in _BONE_SETTINGS if node.bone]
        chains = [bone for constraint in facts.constraints for bone in constraint.chain()]
        fixed += [Property(bone.struct, name) for bone in chains for name in _IK_SETTINGS]
        for prop in filter(self.animation.changes, fixed):
            facts.report.error(
                prop.place, "this setting cannot change with the pose; remove its driver or keys"
            )

    def _check_object(self, node: Node, report: Report) -> None:
        own, parent = node.object, node.parent
        if is_simulated(own, self.scene):
            report.error(
                node.place,
                "a rigid body simulation moves it; tick Animated in its settings, or remove the body",
            )
        if parent is None:
            return
        name = quoted(parent.name)
        if own.parent_type.startswith("VERTEX"):
            report.error(
                node.place, f"it has a vertex parent, on {name}; parent it to a bone or to the whole object"
            )
        elif parent.is_path and self._path_changes(parent.object):
            report.error(
                node.place, f"it follows the path of its parent {name}; turn off that curve's Path Animation"
            )

    def _path_changes(self, curve: Any) -> bool:
        animated = (*self.animation.drivers, *self.animation.tracks)
        own = [prop for prop in animated if prop.struct.id_data == curve.data]
        is_deformed = bool(len(curve.modifiers) or curve.data.shape_keys)
        return is_deformed or any(map(self.animation.changes, own))
