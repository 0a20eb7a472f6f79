"""Reads a curve that something follows: what reshapes it, and whether that can be compiled."""

from dataclasses import dataclass
from typing import Any

from ..support.report import UnsupportedError, quoted
from .animation import Animation
from .nodes import Node, Target
from .properties import Property

# Blender applies the modifiers up to the last such to the control points. Later ones leave the path alone.
_ON_CONTROL_POINTS = ("HOOK", "SOFT_BODY", "MESH_DEFORM")
BEZIER_PARTS = ("handle_left", "co", "handle_right")
_SHAPING = ("resolution_u", "twist_smooth", "twist_mode", "dimensions")  # of the curve's own settings


@dataclass(frozen=True)
class Hook:
    modifier: Any
    target: Target

    @property
    def strength(self) -> Property:
        return Property(self.modifier, "strength")


@dataclass(frozen=True)
class Path:
    """The first spline of a curve object."""

    curve: Node
    hooks: tuple[Hook, ...]
    is_reshaped: bool

    @property
    def spline(self) -> Any:
        return self.curve.object.data.splines[0]

    def require_twist(self) -> None:
        """Raises UnsupportedError unless the C can tell how the curve turns about itself."""
        data = self.curve.object.data
        if self.is_reshaped and (
            data.dimensions == "2D" or data.twist_mode == "TANGENT" or data.twist_smooth
        ):
            raise UnsupportedError(
                f"hooks or drivers reshape its curve {quoted(self.curve.name)}; make that 3D, with the Twist"
                " Method Minimum or Z-Up, and no Smooth"
            )

    def inputs(self) -> list[Property]:
        """The properties that may change its shape."""
        places = [prop for point in control_points(self.spline) for prop in point] if self.is_reshaped else []
        return places + [hook.strength for hook in self.hooks]


def control_points(spline: Any) -> list[list[Property]]:
    """x, y and z of each, numbered as a Hook modifier numbers them."""
    parts = [(point, name) for point in spline.bezier_points for name in BEZIER_PARTS]
    parts += [(point, "co") for point in spline.points]
    return [[Property(point, name, axis) for axis in range(3)] for point, name in parts]


def _shaping_modifiers(curve: Any) -> list[Any]:
    shown = [each for each in curve.modifiers if each.show_viewport]
    ends = [
        at + 1 for at, each in enumerate(shown) if each.type in _ON_CONTROL_POINTS or each.use_apply_on_spline
    ]
    return shown[: max(ends, default=0)]


def _read_hook(modifier: Any, name: str) -> Hook:
    if modifier.type != "HOOK":
        raise UnsupportedError(
            f"the modifier {quoted(modifier.name)} reshapes its curve {name}; apply it, or use hooks"
        )
    if modifier.falloff_radius and modifier.falloff_type != "NONE":
        raise UnsupportedError(
            f"the hook {quoted(modifier.name)} of its curve {name} has a falloff; remove it"
        )
    holder = modifier.object
    node = Node(holder, holder.pose.bones.get(modifier.subtarget) if holder.pose else None)
    return Hook(modifier, Target(node, "constraint", ("location", "rotation")))


def _changing_shape(curve: Any, modifiers: list[Any], animation: Animation) -> set[Property]:
    data, spline = curve.data, curve.data.splines[0]
    structs = {spline, *spline.bezier_points, *spline.points, *modifiers}
    return {
        prop
        for prop in (*animation.drivers, *animation.tracks, *animation.exposed)
        if not prop.is_custom
        and (
            prop.struct in structs
            or prop.struct.id_data == data.shape_keys
            or (prop.struct == data and prop.name in _SHAPING)
        )
        and animation.changes(prop)
    }


def read_path(curve: Any, animation: Animation) -> Path:
    """Raises UnsupportedError."""
    name, data = quoted(curve.name), curve.data
    if not data.splines or len(data.splines[0].bezier_points) + len(data.splines[0].points) < 2:
        raise UnsupportedError(f"its curve {name} has no spline of two points or more; draw one")
    modifiers = [each for each in _shaping_modifiers(curve) if each.type != "HOOK" or each.object]
    hooks = tuple(_read_hook(each, name) for each in modifiers)
    changing = _changing_shape(curve, modifiers, animation)
    path = Path(Node(curve), hooks, is_reshaped=bool(hooks or changing))
    for prop in sorted(changing.difference(path.inputs()), key=lambda prop: prop.place):
        raise UnsupportedError(
            f"{prop.place} reshapes its curve {name}; move the curve's points with hooks or drivers instead"
        )
    if path.is_reshaped and (data.shape_keys or (data.dimensions == "2D" and path.spline.use_cyclic_u)):
        raise UnsupportedError(
            f"hooks or drivers reshape its curve {name}, which then may have no shape keys,"
            " and must be 3D if it is closed; change that"
        )
    return path
