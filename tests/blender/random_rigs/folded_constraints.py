"""Constraints with one feature each, which draws their options anew for every use."""

from functools import partial

from .constraints import HEAD_TAIL, OFF, ON, Kind, open_options
from .features import feature, register

USES_ALONE = 3
MIXES = [side + how for side in ("BEFORE", "AFTER") for how in ("", "_FULL", "_SPLIT")]
SOURCES = {"LOCATION": (-0.8, 0.9), "ROTATION": (-70, 110), "SCALE": (0.7, 1.4)}
KINDS = {
    "FLOOR": Kind(
        numbers=lambda rng: {
            "offset": rng.uniform(-0.3, 0.3),
            "use_rotation": rng.random() < 0.5,
            "floor_location": f"FLOOR_{rng.choice(('', 'NEGATIVE_'))}{rng.choice('XYZ')}",
        },
        driven={"offset": (-0.4, 0.4)},
    ),
    "PIVOT": Kind(
        {**HEAD_TAIL, "use_relative_location": OFF},
        lambda rng: {
            "offset": [rng.uniform(-0.4, 0.4) for _ in range(3)],
            "rotation_range": rng.choice(("ALWAYS_ACTIVE", "ALWAYS_ACTIVE", "NX", "NY", "NZ", "X", "Y", "Z")),
        },
    ),
    "MAINTAIN_VOLUME": Kind(
        numbers=lambda rng: {
            "volume": rng.uniform(0.5, 1.5),
            "mode": rng.choice(("STRICT", "UNIFORM", "SINGLE_AXIS")),
            "free_axis": f"SAMEVOL_{rng.choice('XYZ')}",
        },
        driven={"volume": (0.6, 1.4)},
        spaces=("owner_space",),
        has_target=False,
        needs_scale=True,
    ),
}
ACTION = Kind({"mix_mode": MIXES, "use_eval_time": ON})


def repeated(add, draft):
    for _ in range(1 if draft.stacked else USES_ALONE):
        add(draft)


def plain(type_name, draft):
    kind, rng = KINDS[type_name], draft.rng
    has_target = kind.has_target and (type_name != "PIVOT" or rng.random() < 0.6)
    target = draft.pick_or_add() if has_target else None
    owner = draft.owner_after(target, scaled=kind.needs_scale, motion="free")
    constraint = draft.constrain(owner, type_name, target, **kind.numbers(rng), **open_options(kind, rng))
    for setting, span in kind.driven.items():
        if rng.random() < 0.3:
            draft.drive(constraint, setting, span)


def keyed_action(draft, holder):
    """A spare action, with keys on some of the holder's channels. Returns it and its slot."""
    rng, data = draft.rng, holder.id_data.animation_data_create()
    before = data.action, getattr(data, "action_slot", None)
    data.action = None
    mode = holder.rotation_mode
    rotation = "rotation_" + (mode.lower() if mode in ("QUATERNION", "AXIS_ANGLE") else "euler")
    for path in (rotation, *rng.sample(("location", "scale"), rng.randint(0, 2))):
        values = getattr(holder, path)
        for index in rng.sample(range(len(values)), 2):
            saved = values[index]
            for frame in (1, rng.randint(5, 25), 30):
                values[index] = rng.uniform(0.7, 1.3) if path == "scale" else rng.uniform(-0.8, 0.8)
                holder.keyframe_insert(path, index=index, frame=frame)
            values[index] = saved
    made = data.action, getattr(data, "action_slot", None)
    data.action = before[0]
    if before[1]:
        data.action_slot = before[1]
    return made


def action(draft):
    rng, source = draft.rng, draft.rng.choice(sorted(SOURCES))
    target = draft.pick_or_add(scaled=source == "SCALE")
    owner = draft.add_part(motion="still")
    if not owner.bone_name and owner.holder.rotation_mode == "QUATERNION":
        owner.holder.rotation_mode = "ZXY"
    played, slot = keyed_action(draft, owner.holder)
    draft.animate(owner, rng.choice(("still", "hinge", "free")))
    played.use_fake_user = rng.random() < 0.5
    settings = open_options(ACTION, rng) | {"transform_channel": f"{source}_{rng.choice('XYZ')}"}
    settings |= dict(zip(("min", "max"), SOURCES[source], strict=True))
    frames = {"frame_start": rng.choice((1, 4, 30)), "frame_end": rng.choice((12, 30, 35))}
    constraint = draft.constrain(
        owner, "ACTION", target, action=played, action_slot=slot, **settings, **frames
    )
    if constraint.use_eval_time:
        draft.drive(constraint, "eval_time", (-0.1, 1.1))


def blended_armature(preserves_volume, draft):
    rng = draft.rng
    bones = [draft.pick_or_add(kind="bone", scaled=rng.random() < 0.3) for _ in range(rng.randint(2, 3))]
    owner = draft.add_part()
    constraint = draft.constrain(owner, "ARMATURE", bones[0], weight=rng.uniform(0.6, 1))
    constraint.use_deform_preserve_volume = preserves_volume
    for bone in bones[1:]:
        entry = constraint.targets.new()
        draft.aim(entry, bone)
        entry.weight = rng.choice((0, 0.1, 0.25))
        if rng.random() < 0.3:
            draft.drive(entry, "weight", (-0.1, 0.25))


@feature
def switched_armature(draft):
    """Its only weight goes to 0, where the constraint lets go."""
    target = draft.pick_or_add(kind="bone")
    draft.drive(draft.constrain(draft.add_part(), "ARMATURE", target).targets[0], "weight", (-0.7, 1))


for type_name in KINDS:
    register(type_name, partial(repeated, partial(plain, type_name)))
register("ACTION", partial(repeated, action))
register("ARMATURE:several", partial(blended_armature, False))
register("ARMATURE:several,preserve_volume", partial(blended_armature, True), stacks=False)
