"""A feature for each constraint, and one for each of its options and spaces."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from .features import feature, register
from .skeletons import EULER_ORDERS

ON, OFF = (True,), (False,)
TRACK_AXES = tuple(f"TRACK_{sign}{axis}" for sign in ("", "NEGATIVE_") for axis in "XYZ")
OWNER_SPACES = ("POSE", "LOCAL", "LOCAL_WITH_PARENT", "CUSTOM")
TARGET_SPACES = (*OWNER_SPACES, "LOCAL_OWNER_ORIENT")
OBJECT_SPACES = ("LOCAL", "CUSTOM")
ROTATION_READINGS = (*EULER_ORDERS, "QUATERNION", "SWING_TWIST_X", "SWING_TWIST_Y", "SWING_TWIST_Z")


def per_axis(pattern, values):
    return {pattern.format(axis): values for axis in "xyz"}


def bounds(low, high, rng):
    settings = {}
    for axis in "xyz":
        settings[f"min_{axis}"], settings[f"max_{axis}"] = rng.uniform(*low), rng.uniform(*high)
        for switch in ("use_min_", "use_max_", "use_limit_"):
            settings[switch + axis] = rng.random() < 0.7
    return settings


def mapping_ranges(rng):
    settings = {}
    for suffix, middle, reach in (("", 0, 1), ("_rot", 0, 1.2), ("_scale", 1, 0.4)):
        for axis in "xyz":
            settings[f"from_min_{axis}{suffix}"] = middle - reach * rng.uniform(0.3, 1)
            settings[f"from_max_{axis}{suffix}"] = middle + reach * rng.uniform(0.3, 1)
            if rng.random() < 0.7:
                for end in ("min", "max"):
                    settings[f"to_{end}_{axis}{suffix}"] = middle + reach * rng.uniform(-1, 1)
    return settings


@dataclass(frozen=True)
class Kind:
    """A type of constraint.

    `options` gives the values, other than the default, of each setting; a key of several names takes tuples.
    `numbers` draws the numeric settings, and `driven` gives the range over which one may be driven.
    """

    options: dict = field(default_factory=dict)
    numbers: Callable = lambda _: {}
    driven: dict = field(default_factory=dict)
    spaces: tuple = ("owner_space", "target_space")
    has_target: bool = True
    needs_scale: bool = False
    aims: bool = False


AXES = {**per_axis("use_{}", OFF), **per_axis("invert_{}", ON)}
HEAD_TAIL = {"head_tail": (0.4, 1.0)}
KINDS = {
    "COPY_LOCATION": Kind({**AXES, **HEAD_TAIL, "use_offset": ON}, driven={"head_tail": (0, 1)}),
    "COPY_ROTATION": Kind(
        {**AXES, "euler_order": EULER_ORDERS, "mix_mode": ("ADD", "BEFORE", "AFTER", "OFFSET")}
    ),
    "COPY_SCALE": Kind(
        {
            **per_axis("use_{}", OFF),
            "power": (0.5, -1.3),
            "use_make_uniform": ON,
            "use_make_uniform,use_y": ((True, False),),
            "use_offset,use_add": ((True, False), (True, True)),
        },
        driven={"power": (-1, 2)},
        needs_scale=True,
    ),
    "COPY_TRANSFORMS": Kind(
        {
            **HEAD_TAIL,
            "remove_target_shear": ON,
            "mix_mode": [side + how for side in ("BEFORE", "AFTER") for how in ("", "_FULL", "_SPLIT")],
        },
        needs_scale=True,
    ),
    "LIMIT_LOCATION": Kind(
        {"min_x,max_x,use_min_x,use_max_x": ((0.2, -0.1, True, True),), "use_transform_limit": ON},
        partial(bounds, (-0.5, 0), (0, 0.5)),
        driven={"max_y": (0, 0.5)},
        spaces=("owner_space",),
        has_target=False,
    ),
    "LIMIT_ROTATION": Kind(
        {
            "euler_order": EULER_ORDERS,
            "use_legacy_behavior": ON,
            "min_x,max_x,use_limit_x": ((0.4, -0.3, True), (0, 0, True), (2, 4, True), (-4, 4, True)),
        },
        partial(bounds, (-1.4, 0), (0, 1.4)),
        driven={"max_x": (0, 1)},
        spaces=("owner_space",),
        has_target=False,
    ),
    "LIMIT_SCALE": Kind(
        {"min_x,max_x,use_min_x,use_max_x": ((1.2, 0.9, True, True),)},
        partial(bounds, (0.7, 1), (1, 1.3)),
        driven={"min_z": (0.5, 1)},
        spaces=("owner_space",),
        has_target=False,
        needs_scale=True,
    ),
    "LIMIT_DISTANCE": Kind(
        {**HEAD_TAIL, "limit_mode": ("LIMITDIST_OUTSIDE", "LIMITDIST_ONSURFACE"), "distance": (0,)},
        lambda rng: {"distance": rng.uniform(0.5, 1.5)},
        driven={"distance": (0.3, 1.5)},
        aims=True,
    ),
    "DAMPED_TRACK": Kind({**HEAD_TAIL, "track_axis": TRACK_AXES}, spaces=(), aims=True),
    "TRACK_TO": Kind(
        {
            **HEAD_TAIL,
            "track_axis,up_axis": [(track, f"UP_{up}") for track in TRACK_AXES for up in "XYZ"],
            "use_target_z": ON,
        },
        aims=True,
    ),
    "LOCKED_TRACK": Kind(
        {
            **HEAD_TAIL,
            "track_axis,lock_axis": [(track, f"LOCK_{lock}") for track in TRACK_AXES for lock in "XYZ"],
        },
        spaces=(),
        aims=True,
    ),
    "STRETCH_TO": Kind(
        {
            **HEAD_TAIL,
            "volume": ("VOLUME_X", "VOLUME_Z", "NO_VOLUME"),
            "keep_axis": ("PLANE_X", "PLANE_Z"),
            "rest_length": (0,),
            "bulge": (0, 0.6),
            "use_bulge_min,bulge_min,bulge_smooth": ((True, 0.8, 0), (True, 0.6, 0.7), (True, 1, 0.5)),
            "use_bulge_max,bulge_max,bulge_smooth": ((True, 1.2, 0), (True, 1.5, 0.7), (True, 1, 0.5)),
        },
        lambda rng: {"rest_length": rng.uniform(0.8, 1.6)},
        driven={"bulge": (0, 1.5), "rest_length": (0.8, 1.6)},
        aims=True,
        spaces=(),
    ),
    "TRANSFORM": Kind(
        {
            "map_from,map_to": [
                (source, result)
                for source in ("LOCATION", "ROTATION", "SCALE")
                for result in ("LOCATION", "ROTATION", "SCALE")
            ],
            "map_to_x_from,map_to_y_from,map_to_z_from": ("YZX", "ZZY"),
            "use_motion_extrapolate": ON,
            "map_from,from_rotation_mode": [("ROTATION", mode) for mode in ROTATION_READINGS],
            "map_to,to_euler_order": [("ROTATION", order) for order in EULER_ORDERS],
            "mix_mode": ("REPLACE",),
            "map_to,mix_mode_rot": [("ROTATION", mix) for mix in ("REPLACE", "BEFORE", "AFTER")],
            "map_to,mix_mode_scale": (("SCALE", "MULTIPLY"),),
            "from_min_x,from_max_x": ((0.1, 0.1), (0.4, -0.4)),
        },
        mapping_ranges,
        driven={"to_max_x": (-1, 1), "from_max_y": (0.3, 1)},
    ),
    "CHILD_OF": Kind(
        {
            **per_axis("use_location_{}", OFF),
            **per_axis("use_rotation_{}", OFF),
            **per_axis("use_scale_{}", OFF),
            "use_rotation_x,use_rotation_y,use_rotation_z": ((False, False, False),),
            "set_inverse_pending": OFF,
        },
        spaces=(),
        needs_scale=True,
    ),
    "ARMATURE": Kind(
        {"use_deform_preserve_volume": ON, "use_current_location": ON, "weight": (0.3, 0)}, spaces=()
    ),
}


def named(names, values):
    return dict(zip(names.split(","), values if "," in names else (values,), strict=True))


def open_options(kind, rng):
    """Draws the options that a feature leaves open."""
    settings = {}
    for names, values in kind.options.items():
        if rng.random() < 0.25:
            settings.update(named(names, rng.choice(values)))
    for side in kind.spaces:
        if rng.random() < 0.6:
            settings[side] = rng.choice(("LOCAL", "LOCAL", *OWNER_SPACES))
    if rng.random() < 0.25:
        settings["influence"] = rng.uniform(0.1, 0.9)
    return settings


def add_constraint(type_name, chosen, draft, *, part_kind=None, motion=None):
    kind, rng = KINDS[type_name], draft.rng
    settings = {**kind.numbers(rng), **(open_options(kind, rng) if draft.stacked else {}), **chosen}
    scaled = kind.needs_scale or settings.get("map_from") == "SCALE"
    target = None
    if kind.has_target:
        target_kind = "bone" if type_name == "ARMATURE" else part_kind
        target = draft.pick_or_add(kind=target_kind, scaled=scaled, motion=motion)
    owner = draft.owner_after(target, kind=part_kind, scaled=scaled, motion=motion)
    if kind.aims:
        target = draft.clear_of(owner, target)
    return draft.constrain(owner, type_name, target, **settings)


def add_driven(type_name, setting, span, draft):
    constraint = add_constraint(type_name, {}, draft)
    if setting != "influence" or draft.may_blend:
        draft.drive(constraint, setting, span)


def register_kind(type_name, kind):
    def add(suffix, settings, **how):
        register(type_name + suffix, partial(add_constraint, type_name, settings, **how))

    add("", {})
    add(":objects", {}, part_kind="object")
    add(".influence", {"influence": 0.35})
    for names, choices in kind.options.items():
        for values in choices:
            settings = named(names, values)
            add("." + ",".join(f"{name}={value}" for name, value in settings.items()), settings)
    for side in kind.spaces:
        for space in OWNER_SPACES if side == "owner_space" else TARGET_SPACES:
            add(f".{side}={space}", {side: space})
    if kind.spaces:
        for space in OBJECT_SPACES:
            add(f":objects.spaces={space}", dict.fromkeys(kind.spaces, space), part_kind="object")
    for setting, span in {"influence": (-0.2, 1.2), **kind.driven}.items():
        register(f"{type_name}.{setting}:driven", partial(add_driven, type_name, setting, span))


for type_name, kind in KINDS.items():
    register_kind(type_name, kind)


def on_hinges(type_name, draft):
    """Local space on one-axis hinges, where the compiler takes short cuts."""
    kind, rng = KINDS[type_name], draft.rng
    settings = {**open_options(kind, rng), **dict.fromkeys(kind.spaces, "LOCAL")}
    if type_name == "TRANSFORM":
        settings.update(map_from="ROTATION", map_to=rng.choice(("ROTATION", "LOCATION")))
    add_constraint(type_name, settings, draft, motion="hinge")


for type_name in ("COPY_ROTATION", "LIMIT_ROTATION", "TRANSFORM"):
    register(f"{type_name}:hinges", partial(on_hinges, type_name))


def mirrored(type_name, draft):
    """Mirrored frames on both sides of a blend."""
    target, owner = (draft.add_part(parent=None, motion="free") for _ in range(2))
    for part in (target, owner):
        part.holder.scale[draft.rng.randrange(3)] = -1.2
    draft.constrain(owner, type_name, target, influence=0.4)


for type_name in ("COPY_ROTATION", "COPY_TRANSFORMS", "DAMPED_TRACK"):
    register(f"{type_name}:mirrored", partial(mirrored, type_name), stacks=False)


@feature
def muted_constraint(draft):
    add_constraint("COPY_TRANSFORMS", {"mute": True}, draft)


@feature
def targetless_constraint(draft):
    draft.constrain(draft.add_part(), "DAMPED_TRACK")


@feature
def constraint_stack(draft):
    targets = list(draft.parts)
    owner = draft.add_part()
    for type_name in draft.rng.sample(sorted(set(KINDS) - {"ARMATURE"}), 3):
        kind = KINDS[type_name]
        target = draft.rng.choice(targets) if kind.has_target else None
        target = draft.clear_of(owner, target) if kind.aims else target
        draft.constrain(owner, type_name, target, **kind.numbers(draft.rng))
