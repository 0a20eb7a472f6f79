"""The constraints that rigc supports: a row a type."""

from dataclasses import dataclass, field

from ..support.frames import IDENTITY, Frame
from .nodes import GROUPS, Group

# A flag, an enumeration's identifier, a number (which may be driven or keyed), or a matrix.
Setting = bool | str | float | Frame


@dataclass(frozen=True)
class ConstraintType:
    reads: tuple[Group, ...]  # of its target; nothing if it takes no target
    settings: dict[str, Setting] = field(default_factory=dict)  # with the defaults of Blender 3.4
    steers: bool = True  # False if the owner can still be posed by hand


def _each(pattern: str, default: Setting) -> dict[str, Setting]:
    return {pattern.replace("*", axis): default for axis in "xyz"}


_RANGE = _each("min_*", 0.0) | _each("max_*", 0.0)
_BOUNDS = _each("use_min_*", False) | _each("use_max_*", False) | _RANGE
_COPIED_AXES = _each("use_*", True) | _each("invert_*", False)
_MAPPED_RANGES = {
    name: default
    for suffix, value in (("", 0.0), ("_rot", 0.0), ("_scale", 1.0))
    for end in ("from_min", "from_max", "to_min", "to_max")
    for name, default in _each(f"{end}_*{suffix}", value).items()
}

CONSTRAINT_TYPES = {
    "COPY_LOCATION": ConstraintType(("location",), _COPIED_AXES | {"use_offset": False}),
    "COPY_ROTATION": ConstraintType(
        ("rotation",), _COPIED_AXES | {"euler_order": "AUTO", "mix_mode": "REPLACE"}
    ),
    "COPY_SCALE": ConstraintType(
        ("scale",),
        _each("use_*", True)
        | {"power": 1.0, "use_make_uniform": False, "use_offset": False, "use_add": False},
    ),
    "COPY_TRANSFORMS": ConstraintType(
        ("location", "rotation"), {"remove_target_shear": False, "mix_mode": "REPLACE"}
    ),
    "LIMIT_LOCATION": ConstraintType((), _BOUNDS, steers=False),
    "LIMIT_ROTATION": ConstraintType(
        (),
        _each("use_limit_*", False) | _RANGE | {"euler_order": "AUTO", "use_legacy_behavior": True},
        steers=False,
    ),
    "LIMIT_SCALE": ConstraintType((), _BOUNDS, steers=False),
    "LIMIT_DISTANCE": ConstraintType(
        ("location",), {"distance": 0.0, "limit_mode": "LIMITDIST_INSIDE"}, steers=False
    ),
    "DAMPED_TRACK": ConstraintType(("location",), {"track_axis": "TRACK_Y"}),
    "TRACK_TO": ConstraintType(
        ("location",), {"track_axis": "TRACK_NEGATIVE_Z", "up_axis": "UP_Y", "use_target_z": False}
    ),
    "LOCKED_TRACK": ConstraintType(("location",), {"track_axis": "TRACK_Y", "lock_axis": "LOCK_Z"}),
    "STRETCH_TO": ConstraintType(
        ("location",),
        {
            "volume": "VOLUME_XZX",
            "keep_axis": "SWING_Y",
            "rest_length": 0.0,
            "bulge": 1.0,
            "use_bulge_min": False,
            "use_bulge_max": False,
            "bulge_min": 1.0,
            "bulge_max": 1.0,
            "bulge_smooth": 0.0,
        },
    ),
    "TRANSFORM": ConstraintType(
        GROUPS,
        {
            "map_from": "LOCATION",
            "map_to": "LOCATION",
            "map_to_x_from": "X",
            "map_to_y_from": "Y",
            "map_to_z_from": "Z",
            "use_motion_extrapolate": False,
            "from_rotation_mode": "AUTO",
            "to_euler_order": "AUTO",
            "mix_mode": "ADD",
            "mix_mode_rot": "ADD",
            "mix_mode_scale": "REPLACE",
            **_MAPPED_RANGES,
        },
    ),
    "CHILD_OF": ConstraintType(
        ("location", "rotation"),
        _each("use_location_*", True)
        | _each("use_rotation_*", True)
        | _each("use_scale_*", True)
        | {"inverse_matrix": IDENTITY},
        steers=False,
    ),
    "ARMATURE": ConstraintType(
        ("rotation",),
        {
            "weight": 1.0,
            "use_deform_preserve_volume": False,
            "use_bone_envelopes": False,
            "use_current_location": False,
        },
        steers=False,
    ),
    "IK": ConstraintType(
        ("location",),
        {
            "chain_count": 0.0,
            "iterations": 500.0,
            "pole_angle": 0.0,
            "use_tail": True,
            "use_stretch": True,
            "use_location": True,
            "use_rotation": False,
            "weight": 1.0,
            "orient_weight": 1.0,
        },
    ),
}
