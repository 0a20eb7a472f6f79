"""What each node depends on, and what is wrong with it. Nodes are read when first asked for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from ..support.graphs import reachable, reversed_links
from ..support.report import Report, UnsupportedError, quoted
from .animation import Animation
from .bbones import check_bbone, curve_inputs, curve_targets, deforms_by_segments
from .constraints import Constraint, live_constraints, read_constraints, solved_bones, targets_of
from .contents import Contents
from .drivers import Driver, read_driver
from .measures import Measure, Time
from .nodes import Node, Target, channel_node, component_name, group_of
from .properties import Property
from .strips import Strip, read_strip
from .vertices import Vertices, read_vertex_parent

_IK_SETTINGS = [
    "ik_stretch",
    *(
        f"{name}_{axis}"
        for name in ("lock_ik", "use_ik_limit", "ik_min", "ik_max", "ik_stiffness")
        for axis in "xyz"
    ),
]
_BONE_SETTINGS = ("use_inherit_rotation", "use_local_location", "inherit_scale")


def is_simulated(holder: Any, scene: Any, animation: Animation) -> bool:
    """At any time: keys may let a rigid body go."""
    body, physics = holder.rigid_body, scene.rigidbody_world
    if not (body and physics and physics.enabled and body.type == "ACTIVE"):
        return False
    is_dynamic, is_free = (animation.changes(Property(body, name)) for name in ("enabled", "kinematic"))
    return bool((body.enabled or is_dynamic) and (is_free or not body.kinematic))


SIMULATED = (
    "a rigid body simulation moves it; tick Animated in its settings for every frame, or remove the body"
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
    strip: Strip | None = None
    vertex_parent: Vertices | None = None
    bbones: list[Node] = field(default_factory=list)  # those whose curves it needs
    has_segments: bool = False  # it is a B-Bone whose segments are bones too
    has_refused_constraint: bool = False
    refused_targets: list[Node] = field(default_factory=list)
    reads_time: bool = False
    is_driven: bool = False  # in a channel that counts
    is_keyed: bool = False  # likewise, and the keys vary
    report: Report = field(default_factory=Report)

    @property
    def moves_itself(self) -> bool:
        return self.is_driven or bool(self.constraints or self.vertex_parent) or self.has_refused_constraint


class Survey:
    def __init__(self, scene: Any) -> None:
        self.scene = scene
        self.animation = Animation(scene)
        self.contents = Contents(scene)
        self.animated: dict[Any, list[Property]] = {}  # what has a driver or keys, by data-block
        for prop in (*self.animation.drivers, *self.animation.tracks):
            self.animated.setdefault(prop.struct.id_data, []).append(prop)
        self._solvers: dict[Any, Callable[[Node], list[Node]]] = {}
        self._facts: dict[Node, Facts] = {}
        self._drivers: dict[Property, Driver] = {}

    def expose(self, props: Iterable[Property]) -> None:
        """Call it before reading any node: these will change, as the user has made them controls."""
        self.animation.exposed.update(props)

    def driver(self, prop: Property) -> Driver | None:
        if prop not in self.animation.drivers:
            return None
        if prop not in self._drivers:
            self._drivers[prop] = read_driver(prop, self.animation.drivers[prop], self.animation)
        return self._drivers[prop]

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

    def facts_of(self, props: Iterable[Property]) -> Facts:
        """What these properties depend on."""
        facts = Facts()
        for prop in self.feeding(props):
            self._add_input(facts, prop)
        return facts

    def needs(self, node: Node) -> list[Node]:
        """The nodes that this one's pose is computed from, IK chains apart."""
        return [target.node for target in self[node].targets] + ([node.parent] if node.parent else [])

    def measured_meshes(self, nodes: Iterable[Node]) -> set[Any]:
        """The objects whose vertices these nodes follow."""
        facts = [self[node] for node in nodes]
        groups = [
            each for own in facts for constraint in own.constraints for each in constraint.vertices.values()
        ]
        return {each.mesh.object for each in (*groups, *(own.vertex_parent for own in facts)) if each}

    def solvers(self, node: Node) -> list[Node]:
        """The bones whose IK or Spline IK turns this one."""

        def solved(owner: Node) -> list[Node]:
            return [
                bone for each in live_constraints(owner, self.animation) for bone in solved_bones(owner, each)
            ]

        if node.bone and node.object not in self._solvers:
            self._solvers[node.object] = reversed_links(Node(node.object).bones(), solved)
        return self._solvers[node.object](node) if node.bone else []

    def instancers(self, node: Node) -> list[Node]:
        return [] if node.bone else list(map(Node, self.contents.instancers(node.object)))

    def _read(self, node: Node) -> Facts:
        facts = Facts()
        facts.constraints = read_constraints(node, self.animation, facts.report)
        read = [constraint.struct for constraint in facts.constraints]
        refused = [each for each in live_constraints(node, self.animation) if each not in read]
        facts.has_refused_constraint = bool(refused)
        facts.refused_targets = [target for each in refused for target in targets_of(each)]
        in_use = node.channels_in_use() if node.object in self.animated else []
        facts.is_keyed = any(map(self.animation.keys_vary, in_use))
        channels = [prop for name in node.channel_names() if in_use for prop in node.channel(name)]
        driven = list(filter(self.driver, channels))
        facts.is_driven = any(prop in in_use for prop in driven)
        for prop in (prop for prop in driven if prop not in in_use):
            cause = (
                "the bone is connected"
                if "location" in prop.name
                else f"the mode is {node.struct.rotation_mode}"
            )
            facts.report.warning(prop.place, f"its driver moves nothing, since {cause}")

        settings = [prop for constraint in facts.constraints for prop in constraint.inputs()]
        facts.targets = [target for constraint in facts.constraints for target in constraint.reads()]
        if strip := read_strip(node, self.animation, self.animated):
            facts.strip = strip
            facts.targets += [
                Target(strip.path.curve, "constraint", ()),
                *(hook.target for hook in strip.path.hooks),
            ]
            settings += strip.path.inputs()
        try:
            self._read_deformers(node, facts)
        except UnsupportedError as error:
            facts.report.error(node.place, str(error))
        facts.targets += [target for bbone in facts.bbones for target in curve_targets(bbone)]
        settings += [prop for bbone in facts.bbones for prop in curve_inputs(bbone)]
        settings += [prop for each in refused for prop in self._changing_inputs(each)]
        for prop in self.feeding(driven + settings):
            self._add_input(facts, prop)
        self._check_fixed_settings(node, facts)
        if not node.bone:
            self._check_object(node, facts.report)
        return facts

    def _read_deformers(self, node: Node, facts: Facts) -> None:
        facts.bbones = [bbone for constraint in facts.constraints for bbone in constraint.bbones]
        if deforms_by_segments(node, self.contents):
            check_bbone(node, self.animation)
            facts.has_segments = True
            facts.bbones.append(node)
        if node.has_vertex_parent:
            facts.vertex_parent = read_vertex_parent(node, self.animation)
            facts.targets += facts.vertex_parent.targets()

    def _changing_inputs(self, refused: Any) -> list[Property]:
        """A refused constraint's own settings, and those of a path that it follows."""
        own = [prop for prop in self.animated.get(refused.id_data, ()) if prop.struct == refused]
        paths = [node.object.data for node in targets_of(refused) if node.is_path]
        return own + [prop for path in paths for prop in self.animated.get(path, ()) if prop.struct == path]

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
        if node.parent and node.parent.bone and hasattr(node.struct, "parent_bone_head_tail_factor"):
            fixed.append(Property(node.struct, "parent_bone_head_tail_factor"))
        chains = [bone for constraint in facts.constraints for bone in constraint.chain()]
        fixed += [Property(bone.struct, name) for bone in chains for name in _IK_SETTINGS]
        for prop in filter(self.animation.changes, fixed):
            facts.report.error(
                prop.place, "this setting cannot change with the pose; remove its driver or keys"
            )

    def _check_object(self, node: Node, report: Report) -> None:
        own, parent = node.object, node.parent
        if is_simulated(own, self.scene, self.animation):
            report.error(node.place, SIMULATED)
        if parent is None:
            return
        name = quoted(parent.name)
        if parent.is_path and self._path_changes(parent.object):
            report.error(
                node.place, f"it follows the path of its parent {name}; turn off that curve's Path Animation"
            )

    def _path_changes(self, curve: Any) -> bool:
        return any(map(self.animation.changes, self.animated.get(curve.data, ())))
