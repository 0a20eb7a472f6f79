"""Features of bones, objects and their channels. The traits take effect in draft.py."""

from functools import partial

from .features import feature, register

EULER_ORDERS = ("XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX")
ROTATION_MODES = (*EULER_ORDERS, "QUATERNION", "AXIS_ANGLE")
INHERIT_SCALE = ("FULL", "FIX_SHEAR", "ALIGNED", "AVERAGE", "NONE", "NONE_LEGACY")
SCALED = ("non_uniform_scale",)

for trait in (
    "axis_aligned",
    "tilted",
    "rolls",
    "near_minus_y",
    "rotation_modes",
    "several_channels",
    "resting_channels",
    "odd_names",
    "connected",
    "inherit_flags",
    "uniform_scale",
    "non_uniform_scale",
    "negative_scale",
    "objects",
    "only_objects",
    "several_armatures",
    "moved_armature",
    "scaled_armature",
    "stretched_armature",
    "driven_armature",
    "control_types",
):
    register(trait)
register("deltas", traits=("objects",))
register("relative_parents", traits=("objects",))
register("parent_inverses", traits=("objects",))


def rotation_mode(mode, draft):
    draft.add_part(rotation_mode=mode, motion="free")


def inheritance(settings, draft):
    parent = draft.add_part(kind="bone", motion="free", scaled=True)
    child = draft.add_part(kind="bone", parent=parent, motion="free")
    for name, value in settings.items():
        setattr(child.bone, name, value)


for mode in ROTATION_MODES:
    register(f"rotation_mode={mode}", partial(rotation_mode, mode))
for flag in ("use_inherit_rotation", "use_local_location"):
    register(f"{flag}=False", partial(inheritance, {flag: False}))
for mode in INHERIT_SCALE:
    register(f"inherit_scale={mode}", partial(inheritance, {"inherit_scale": mode}), traits=SCALED)
    register(
        f"inherit_scale={mode},use_inherit_rotation=False",
        partial(inheritance, {"inherit_scale": mode, "use_inherit_rotation": False}),
        traits=SCALED,
    )


@feature
def late_pin(draft):
    """A target that is declared after the bone that uses it."""
    carrier = draft.rng.choice(draft.parts)
    owner = draft.add_part()
    pin = draft.add_part(parent=carrier, motion="still", before=owner)
    draft.constrain(owner, "DAMPED_TRACK", pin)


@feature
def empty_pin(draft):
    pin = draft.add_part(kind="object", motion="still")
    kind = draft.rng.choice(("DAMPED_TRACK", "COPY_LOCATION", "COPY_ROTATION"))
    draft.constrain(draft.add_part(), kind, pin)


@feature
def cylinder(draft):
    """A barrel and a rod, each aimed at the other's pin."""
    pins = [draft.add_part(parent=end, motion="still") for end in draft.rng.sample(draft.parts, 2)]
    for seat, aim in (pins, reversed(pins)):
        half = draft.add_part(motion="still")
        draft.constrain(half, "COPY_LOCATION", seat)
        draft.constrain(half, "DAMPED_TRACK", aim)
