"""Features of animation: keys, modifiers, NLA strips and spare actions, on the rig's controls."""

from functools import partial

from .features import feature, register

INTERPOLATIONS = [
    "BEZIER",
    "LINEAR",
    "CONSTANT",
    "SINE",
    "QUAD",
    "CUBIC",
    "QUART",
    "QUINT",
    "EXPO",
    "CIRC",
    "BACK",
    "BOUNCE",
    "ELASTIC",
]
EASINGS = ("AUTO", "EASE_IN", "EASE_OUT", "EASE_IN_OUT")
HANDLES = ("AUTO_CLAMPED", "AUTO", "VECTOR")
CYCLES = ("NONE", "REPEAT", "REPEAT_OFFSET", "MIRROR")
MODIFIERS = ("CYCLES", "GENERATOR", "FNGENERATOR", "NOISE", "STEPPED", "LIMITS")
STRIP_SETTINGS = {
    "repeat": (0.5, 2.3),
    "scale": (0.4, 1.7),
    "use_reverse": (True,),
    "blend_in": (6,),
    "blend_out": (4.5,),
    "blend_type": ("ADD", "SUBTRACT", "MULTIPLY", "COMBINE"),
    "extrapolation": ("NOTHING", "HOLD_FORWARD"),
    "mute": (True,),
}


def find_curve(holder, path, index):
    data = holder.animation_data
    slot = getattr(data, "action_slot", None)
    curves = (data.action.layers[0].strips[0].channelbag(slot) if slot else data.action).fcurves
    return curves.find(path, index=index)


def keyed_control(draft):
    """A new part that a new control slides. Returns the control's holder, and its curve."""
    rng, (holder, path) = draft.rng, draft.add_control()
    driver = draft.add_part(motion="still").holder.driver_add("location", rng.randrange(3)).driver
    driver.expression = "v/3"
    draft.read_property(driver, "v", holder, path)
    draft.panel.users_scene[0].render.fps = rng.choice((24, 30, 60))
    whole, index = path.removesuffix("[1]"), int(path.endswith("[1]"))
    holder.keyframe_insert(whole, index=index or -1, frame=rng.randint(1, 9))
    curve = find_curve(holder, whole, index)
    for frame in rng.sample(range(10, 40, 2), rng.randint(1, 4)):
        curve.keyframe_points.insert(frame + rng.choice((0, 0, 0.5)), rng.uniform(-1.1, 1.1))
    for key in curve.keyframe_points:
        key.interpolation = rng.choice(rng.choice((INTERPOLATIONS[:3], INTERPOLATIONS)))
        key.easing, key.handle_left_type = rng.choice(EASINGS), rng.choice(HANDLES)
        key.handle_right_type = key.handle_left_type
    curve.extrapolation = rng.choice(("CONSTANT", "LINEAR"))
    curve.update()
    return holder, curve


def modified(kind, draft):
    rng, modifier = draft.rng, keyed_control(draft)[1].modifiers.new(kind)
    settings = {
        "mode_before": rng.choice(CYCLES),
        "mode_after": rng.choice(CYCLES),
        "cycles_after": rng.choice((0, 0, 1)),
        "use_additive": rng.random() < 0.4,
        "coefficients": (rng.uniform(-1, 0), rng.uniform(0, 0.03)),
        "function_type": rng.choice(("SIN", "COS", "SINC")),
        "phase_multiplier": rng.uniform(0.05, 0.5),
        "frame_step": rng.choice((2, 3.5)),
        "use_max_y": True,
        "max_y": 0.4,
    }
    for name, value in settings.items():
        if hasattr(modifier, name):
            setattr(modifier, name, value)
    if rng.random() < 0.2:
        modifier.use_restricted_range, modifier.frame_end, modifier.frame_start = True, 45, 5


register("animation:keys", keyed_control)
for kind in MODIFIERS:
    register(f"animation:{kind}", partial(modified, kind))


@feature
def nla_strips(draft):
    """The same control in a strip, and perhaps in an active action over it."""
    rng, (holder, curve) = draft.rng, keyed_control(draft)
    data = holder.animation_data
    action, data.action = data.action, None
    strip = data.nla_tracks.new().strips.new(action.name, rng.randint(1, 15), action)
    for name in rng.sample(sorted(STRIP_SETTINGS), rng.randint(0, 3)):
        setattr(strip, name, rng.choice(STRIP_SETTINGS[name]))
    if rng.random() < 0.5:
        holder.keyframe_insert(curve.data_path, index=curve.array_index or -1, frame=20)
        data.action_influence, data.action_blend_type = rng.choice((1, 0.4)), rng.choice(("REPLACE", "ADD"))


@feature
def spare_action(draft):
    data = keyed_control(draft)[0].animation_data
    data.action.use_fake_user = True
    data.action = None
