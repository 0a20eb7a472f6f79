"""Reads a node's constraints."""

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from ..support.jsontext import Json
from ..support.report import Report, UnsupportedError, quoted
from .action_constraint import played_settings
from .animation import Animation
from .bbones import check_bbone, has_curved_mapping, is_bbone
from .constraint_types import CONSTRAINT_TYPES, ConstraintType
from .ground import check_ground
from .itasc import check_itasc
from .nodes import Group, Node, Target
from .paths import Path, read_path
from .properties import Property, describe
from .vertices import Vertices, read_vertex_group

_WORLD_ONLY = ("ARMATURE", "IK", "SHRINKWRAP", "SPLINE_IK")  # Blender shows no spaces for these
_PATH_TIMING = ("eval_time", "path_duration", "use_path_clamp")  # the curve holds these
_RECORDED = ("CAMERA_SOLVER", "OBJECT_SOLVER", "FOLLOW_TRACK", "TRANSFORM_CACHE")
_BAKE = "turn its motion into keys with Bake Action, Visual Keying and Clear Constraints"
_REBUILD = "get the motion from a driver or a supported constraint"
_SOLVERS = ("IK", "SPLINE_IK")


@dataclass
class Constraint:
    owner: Node
    struct: Any
    row: ConstraintType
    targets: dict[str, Target] = field(default_factory=dict)  # by the map's key
    settings: dict[str, Property] = field(default_factory=dict)  # influence and head_tail too
    switches: list[Property] = field(default_factory=list)  # "mute" and "enabled", where they change
    path: Path | None = None
    others: list[tuple[Target, Property]] = field(default_factory=list)  # more targets, with their weights
    vertices: dict[str, Vertices] = field(default_factory=dict)  # of the targets that are vertex groups
    bbones: list[Node] = field(default_factory=list)  # those whose curves it follows
    fixed: Json = field(default_factory=dict)  # settings of the map that are no property of the constraint

    def spaces(self) -> dict[str, str]:
        if self.struct.type in _WORLD_ONLY:
            return {}
        keys = ("owner_space", "target_space") if self.row.reads else ("owner_space",)
        return {key: getattr(self.struct, key) or "WORLD" for key in keys}

    def inputs(self) -> list[Property]:
        """The properties that may change from pose to pose."""
        numbers = [prop for prop in self.settings.values() if prop.rna.type == "FLOAT"]
        weights = [weight for _, weight in self.others]
        return numbers + self.switches + weights + (self.path.inputs() if self.path else [])

    @property
    def follows_curve(self) -> bool:
        """It turns its owner as its path turns."""
        return bool(self.struct.type == "FOLLOW_PATH" and self.struct.use_curve_follow)

    def reads(self) -> list[Target]:
        """Its targets, those of its path's hooks, and the bones that move its vertex groups."""
        hooks = [hook.target for hook in (self.path.hooks if self.path else ())]
        bones = [bone for each in self.vertices.values() for bone in each.targets()]
        return [*self.targets.values(), *(target for target, _ in self.others), *hooks, *bones]

    def is_unfilled(self) -> bool:
        """It has a setting that Blender fills in when it first takes effect."""
        length = {"STRETCH_TO": "rest_length", "LIMIT_DISTANCE": "distance"}.get(self.struct.type)
        return bool(
            getattr(self.struct, length) == 0
            if length
            else getattr(self.struct, "set_inverse_pending", False)
        )

    def chain(self) -> list[Node]:
        """The bones that an IK constraint turns, from the tip."""
        return solved_bones(self.owner, self.struct)


def solved_bones(owner: Node, struct: Any) -> list[Node]:
    """The bones that an IK or Spline IK constraint turns, from the tip."""
    if struct.type not in _SOLVERS:
        return []
    bones = [node for node in (owner, *owner.ancestors()) if node.object == owner.object and node.bone]
    return list(islice(bones[0 if getattr(struct, "use_tail", True) else 1 :], struct.chain_count or None))


def targets_of(struct: Any) -> list[Node]:
    """Of a constraint of any type."""
    aims = [each for each in getattr(struct, "targets", [struct]) if getattr(each, "target", None)]
    return [_node_at(each.target, getattr(each, "subtarget", "")) for each in aims]


def _is_off(struct: Any, animation: Animation) -> bool:
    """Whatever the controls."""
    is_switched = any(animation.changes(Property(struct, name)) for name in ("mute", "enabled"))
    influence = Property(struct, "influence")
    has_influence = struct.influence != 0 or animation.changes(influence) or influence in animation.tracks
    return bool(struct.mute and not is_switched) or not has_influence


def _is_aimless(struct: Any) -> bool:
    """Blender skips a constraint that lacks its target."""
    if not struct.is_valid:
        return True
    if struct.type == "ARMATURE":
        return not any(each.target for each in struct.targets)
    works_alone = struct.type == "PIVOT" or getattr(struct, "use_eval_time", False)
    return hasattr(struct, "target") and struct.target is None and not works_alone


def live_constraints(owner: Node, animation: Animation) -> list[Any]:
    """Those that do something, in stack order."""
    structs = [each for each in owner.struct.constraints if owner.bone or each.type not in _SOLVERS]
    return [each for each in structs if not (_is_aimless(each) or _is_off(each, animation))]


def lost_constraints(owner: Node, animation: Animation) -> list[Any]:
    """Those that would do something if they had their target. IK without one is a way to pose by hand."""
    aimless = [
        each for each in owner.struct.constraints if _is_aimless(each) and not _is_off(each, animation)
    ]
    return [each for each in aimless if each.type != "IK" or each.target]


def _node_at(holder: Any, bone: str) -> Node:
    return Node(holder, holder.pose.bones.get(bone) if holder.pose else None)


def _groups_read(struct: Any, row: ConstraintType) -> tuple[Group, ...]:
    if struct.type == "TRANSFORM":
        return (struct.map_from.lower(),)
    if struct.type == "ACTION":
        return (struct.transform_channel[:-2].lower(),)
    if struct.type == "IK" and struct.use_rotation:
        return ("location", "rotation")
    return row.reads


def _follow_curve(constraint: Constraint, bbone: Node, animation: Animation) -> None:
    check_bbone(bbone, animation)
    constraint.bbones.append(bbone)
    struct, owner = constraint.struct, constraint.owner
    if struct.type != "ARMATURE" or not has_curved_mapping(bbone):
        return
    if owner.object != bbone.object or not owner.bone or struct.use_current_location:
        raise UnsupportedError(
            f"the B-Bone {quoted(bbone.name)} has Curved Vertex Mapping, which is supported only for a"
            " bone of its own armature, without Use Current Location; set that mapping to Straight"
        )


def _main_target(constraint: Constraint, aim: Any, animation: Animation) -> Target:
    """`aim` holds the target: the constraint itself, or an entry of an Armature constraint's list."""
    struct, node = constraint.struct, _node_at(aim.target, aim.subtarget)
    if is_bbone(node) and (struct.type == "ARMATURE" or getattr(struct, "use_bbone_shape", False)):
        _follow_curve(constraint, node, animation)
    in_world = constraint.spaces().get("target_space", "WORLD") in ("WORLD", "CUSTOM")
    groups = _groups_read(struct, constraint.row)
    axis = "XYZ".index(struct.transform_channel[-1]) if struct.type == "ACTION" else None
    return Target(node, "ik" if struct.type == "IK" else "constraint", groups, in_world, axis)


def _read_vertex_group(constraint: Constraint, key: str, name: str, animation: Animation) -> None:
    """If the target under `key` is one."""
    struct, target = constraint.struct, constraint.targets[key]
    if not (target.node.is_object("MESH", "LATTICE") and name in target.node.object.vertex_groups):
        return
    if not target.in_world:
        raise UnsupportedError(f"the vertex group {quoted(name)} can be read only in World or Custom Space")
    uses_axes = getattr(struct, "use_target_z", False) or getattr(struct, "use_rotation", False)
    turns = key == "space_target" or (key == "target" and (uses_axes or "rotation" in target.groups))
    constraint.vertices[key] = read_vertex_group(target.node, name, turns, animation)
    if constraint.vertices[key].skin:
        if target.node.skin == Node(constraint.owner.object):
            raise UnsupportedError(
                f"its own armature deforms the vertex group {quoted(name)}, which is a dependency cycle in"
                " Blender; target a bone, or use an Armature constraint"
            )
        constraint.targets[key] = replace(target, groups=())


def _read_targets(constraint: Constraint, aims: list[Any], animation: Animation) -> None:
    struct, spaces = constraint.struct, constraint.spaces()
    if constraint.row.reads and aims[0].target and not getattr(struct, "use_eval_time", False):
        target = constraint.targets["target"] = _main_target(constraint, aims[0], animation)
        _read_vertex_group(constraint, "target", aims[0].subtarget, animation)
        if target.node.bone and hasattr(struct, "head_tail"):
            constraint.settings["head_tail"] = Property(struct, "head_tail")
    constraint.others = [
        (_main_target(constraint, aim, animation), Property(aim, "weight")) for aim in aims[1:]
    ]
    if getattr(struct, "pole_target", None):
        pole = _node_at(struct.pole_target, struct.pole_subtarget)
        constraint.targets["pole_target"] = Target(pole, "ik", ("location",))
        _read_vertex_group(constraint, "pole_target", struct.pole_subtarget, animation)
    if "CUSTOM" in spaces.values() and struct.space_object:
        space = _node_at(struct.space_object, struct.space_subtarget)
        constraint.targets["space_target"] = Target(space, "constraint", ())
        _read_vertex_group(constraint, "space_target", struct.space_subtarget, animation)


def _read_path(constraint: Constraint, animation: Animation) -> None:
    struct, curve = constraint.struct, constraint.struct.target
    path = constraint.path = read_path(curve, animation)
    constraint.targets["target"] = Target(path.curve, "constraint", ())
    if struct.type == "SPLINE_IK":
        return
    if not curve.data.use_path:
        raise UnsupportedError(f"its curve {quoted(curve.name)} has Path Animation turned off; turn it on")
    if path.is_reshaped and struct.type == "CLAMP_TO":
        raise UnsupportedError(
            f"Clamp To needs a path that keeps its shape, and hooks or drivers reshape {quoted(curve.name)};"
            " use Follow Path instead"
        )
    if constraint.follows_curve:
        path.require_twist()
    if struct.type == "FOLLOW_PATH" and not struct.use_fixed_location:
        constraint.settings |= {name: Property(curve.data, name) for name in _PATH_TIMING}


def _read(owner: Node, struct: Any, animation: Animation, report: Report) -> Constraint:
    row = CONSTRAINT_TYPES.get(struct.type)
    if row is None:
        raise UnsupportedError(
            f"{struct.bl_rna.name.removesuffix(' Constraint')} constraints ({struct.type}) are not supported;"
            f" {_BAKE if struct.type in _RECORDED else _REBUILD}, or disable it"
        )

    if struct.type == "SHRINKWRAP":
        check_ground(struct, animation)
    constraint = Constraint(owner, struct, row)
    aims = [each for each in struct.targets if each.target] if struct.type == "ARMATURE" else [struct]
    _read_targets(constraint, aims, animation)
    if row.follows_path:
        _read_path(constraint, animation)
    for name in ("influence", *row.settings):
        holder = aims[0] if hasattr(aims[0], name) else struct
        if hasattr(holder, name):  # an older Blender lacks some, and behaves as their defaults
            constraint.settings[name] = Property(holder, name)
    if struct.type == "IK":
        check_itasc(struct, constraint.chain(), owner.object.pose)
        constraint.settings["ik_solver"] = Property(owner.object.pose, "ik_solver")
    if struct.type == "PIVOT":
        constraint.settings |= {
            f"offset_{axis}": Property(struct, "offset", at) for at, axis in enumerate("xyz")
        }
    if struct.type == "ACTION":
        constraint.fixed = played_settings(owner, struct)
    spaces = [Property(struct, key) for key in constraint.spaces()]
    for prop in (*constraint.settings.values(), *spaces):
        if prop.rna.type != "FLOAT" and animation.changes(prop):
            report.error(
                prop.place, "only numeric settings may be driven or keyed; use two constraints' influences"
            )
    constraint.switches = [
        prop for name in ("mute", "enabled") if animation.changes(prop := Property(struct, name))
    ]
    return constraint


def read_constraints(owner: Node, animation: Animation, report: Report) -> list[Constraint]:
    """Those that do something, in stack order. Unsupported ones go to `report` instead."""
    constraints = []
    for struct in live_constraints(owner, animation):
        try:
            constraints.append(_read(owner, struct, animation, report))
        except UnsupportedError as error:
            report.error(describe(struct), str(error))
    return constraints
