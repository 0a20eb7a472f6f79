"""Features of drivers: syntax, types, variables and curves."""

from functools import partial

from .constraints import ROTATION_READINGS
from .features import feature, register

# a and b run over about -1..1. The steps stand away from the ends of that range and from its middle.
EXPRESSIONS = {
    "arithmetic": ("a*.95 - b/5. + 1e-1", "-(a + b)*+a", "pi/4*a + True - False"),
    "power": ("-a**2 + 2**b", "2**a**2 - e", "pow(1.7, a) - pow(b, 2)"),
    "modulo": ("(3*a + .13) % .7", "(2*a + .13) % -.9", "fmod(3*a + .13, .7)", "(3*a + .13) // .7 / 4"),
    "rounding": ("floor(2*a + .3) - ceil(b + .3)", "trunc(2*a + .3) + int(b - .3)", "round(2.1*a + .1)/2"),
    "python_rounding": ("round(a + .013, 1)", "round(2.1*a + .1) ** 1", "float(a) + bool(b > .13)"),
    "comparisons": ("(a < .13) - (b >= .21)", "(a <= b + .1) + (a > 5) + (a == 7) - (b != 7)"),
    "logic": ("a > .1 and b or .3", "(not a > .1) + b", "a if b > .13 else -2*a"),
    "extremes": ("min(a, b, .3) + max(a, -b)", "abs(a) - fabs(b)", "min(max(a, -.4), .6)*2 + .1"),
    "trigonometry": (
        "sin(3*a)*cos(b) + tan(a/2)",
        "asin(a/2) + acos(b/2) - 1",
        "atan(2*a) + atan2(b, a + 2)",
    ),
    "exponentials": ("exp(a/2) - log(b + 2)", "log(a + 3, 2.5) - sqrt(b + 2)"),
    "python_functions": (
        "log10(a + 3) + log2(b + 2) - tau/6",
        "hypot(a, b) - copysign(.3, a + .13)",
        "sinh(a/2) + tanh(b)",
    ),
    "rare_functions": (
        "cbrt(a + .13) + asinh(b) - atanh(a/3) + acosh(b + 3)/4",
        "erf(a) - erfc(b) + gamma(a + 2.5)/4 + lgamma(b + 2)",
        "log1p(a/3) + expm1(b/2) + remainder(3*a + .13, .7) + modf(2*b + .3)[0]",
        "dist((a, 2), (b, 1)) - prod([a, b]) + any([a > .13, b > .21]) + min(a, inf)",
    ),
    "ints": ("(int(3*a + .13) & 5)/4 + (floor(2*b + .3) in (0, -1))", "gcd(floor(5*a + .13), 12)/12"),
    "python_syntax": ("0x10*a/1_6 # a comment", "sum([a, b, .1])/2", "[a, b, .2][1] + (a, b)[0]/3"),
    "units": ("radians(40*a) + degrees(b)/200",),
    "blends": ("lerp(.2, -.7, a)", "clamp(a) - clamp(b, -.2, .4)", "smoothstep(-.5, .6, a)"),
    "frame": ("sin(frame/20) + a/3",),
}
SPACES = ("WORLD_SPACE", "TRANSFORM_SPACE", "LOCAL_SPACE")


def new_driver(draft, expression):
    """A driver on a channel of a new part. It may read any part that stood before."""
    part = draft.add_part(motion="still", rotation_mode="XYZ")
    path = draft.rng.choice(("location", "rotation_euler"))
    curve = part.holder.driver_add(path, draft.rng.randrange(3))
    curve.driver.expression = expression
    return curve


def of_controls(draft, expression, names="ab"):
    curve = new_driver(draft, expression)
    for name in names:
        draft.read_control(curve.driver, name)
    return curve


def syntax(expressions, draft):
    for expression in expressions if not draft.stacked else (draft.rng.choice(expressions),):
        of_controls(draft, expression)


def driver_type(name, draft):
    of_controls(draft, "ignored", "abc").driver.type = name


def add_variable(curve, kind, parts, **settings):
    variable = curve.driver.variables.new()
    variable.name, variable.type = "v", kind
    for target, part in zip(variable.targets, parts, strict=True):
        target.id = part.object
        target.bone_target = part.bone_name
        for name, value in settings.items():
            setattr(target, name, value)


def transform_variable(components, space, mode, draft):
    source = draft.pick_or_add(scaled=components[0].startswith("SCALE"))
    space = space or draft.rng.choice(SPACES)
    for component in components if not draft.stacked else (draft.rng.choice(components),):
        settings = {"transform_type": component, "transform_space": space, "rotation_mode": mode}
        add_variable(new_driver(draft, "v/2"), "TRANSFORMS", [source], **settings)


def distance_variable(space, draft):
    ends = draft.rng.sample(draft.parts, 2)
    add_variable(new_driver(draft, "v/2"), "LOC_DIFF", ends, transform_space=space)


def bare_curve(draft):
    """Without the Generator or the two keys that a new driver has, depending on the version."""
    curve = of_controls(draft, "a", "a")
    for modifier in list(curve.modifiers):
        curve.modifiers.remove(modifier)
    curve.keyframe_points.clear()
    return curve


def keyed_curve(interpolation, extrapolation, draft):
    curve, rng = bare_curve(draft), draft.rng
    for x in (-0.7, -0.25, 0.3, 0.75):
        key = curve.keyframe_points.insert(x + rng.uniform(-0.1, 0.1), rng.uniform(-0.6, 0.6))
        key.interpolation = interpolation
    curve.extrapolation = extrapolation
    curve.update()


for name, expressions in EXPRESSIONS.items():
    register(f"expression:{name}", partial(syntax, expressions))
for name in ("SUM", "AVERAGE", "MIN", "MAX"):
    register(f"driver.type={name}", partial(driver_type, name))
for space in SPACES:
    for channel, ends in (("LOC", "XYZ"), ("ROT", "XYZ"), ("SCALE", ("X", "Y", "Z", "AVG"))):
        components = [f"{channel}_{end}" for end in ends]
        register(f"variable:{channel},{space}", partial(transform_variable, components, space, "AUTO"))
    register(f"variable:distance,{space}", partial(distance_variable, space))
for mode in ROTATION_READINGS:
    register(
        f"variable:ROT,{mode}", partial(transform_variable, [f"ROT_{end}" for end in "XYZW"], None, mode)
    )
for interpolation in ("BEZIER", "LINEAR", "CONSTANT"):
    for extrapolation in ("CONSTANT", "LINEAR"):
        register(f"curve:{interpolation},{extrapolation}", partial(keyed_curve, interpolation, extrapolation))


@feature
def rotation_difference(draft):
    ends = [draft.rng.choice(draft.parts), draft.add_part(motion="free")]
    add_variable(new_driver(draft, "v/3"), "ROTATION_DIFF", ends)


@feature
def generator_curve(draft):
    generator = bare_curve(draft).modifiers.new("GENERATOR")
    generator.poly_order = 3
    for power in range(4):
        generator.coefficients[power] = draft.rng.uniform(-0.5, 0.5)


def add_modifier(curve, kind, rng):
    modifier, coin = curve.modifiers.new(kind), lambda share=0.5: rng.random() < share
    settings = {
        "use_additive": coin(),
        "coefficients": (rng.uniform(-0.3, 0.3), rng.uniform(-0.5, 0.5)),
        "function_type": rng.choice(("SIN", "COS", "TAN", "SQRT", "LN", "SINC")),
        "amplitude": 0.3,
        "phase_multiplier": 0.7,
        "phase_offset": rng.choice((0.13, 0.87)),
        "value_offset": 0.1,
        "frame_step": 0.37,
        "frame_offset": 0.11,
        "reference_value": 0.1,
        "default_min": -0.8,
        "use_influence": coin(0.3),
        "influence": 0.6,
    }
    for axis in "xy":
        settings |= {
            f"max_{axis}": 0.45,
            f"min_{axis}": -0.55,
            f"use_min_{axis}": coin(),
            f"use_max_{axis}": coin(),
        }
    settings |= {"frame_end": 0.83, "frame_start": -0.61, "use_frame_start": coin(), "use_frame_end": coin()}
    if kind != "STEPPED" and coin(0.3):
        settings |= {
            "use_restricted_range": True,
            "blend_in": rng.choice((0, 0.3)),
            "blend_out": rng.choice((0, 0.4)),
        }
    for name, value in settings.items():
        if hasattr(modifier, name):
            setattr(modifier, name, value)
    for x in (-0.5, 0.2, 0.7)[: rng.randrange(4)] if kind == "ENVELOPE" else ():
        point = modifier.control_points.add(x)
        point.min, point.max = rng.uniform(-1, -0.2), rng.uniform(0.2, 1)


@feature
def curve_modifiers(draft):
    rng = draft.rng
    for _ in range(1 if draft.stacked else 4):
        curve = bare_curve(draft)
        for x in (-0.4, 0.15, 0.5) if rng.random() < 0.6 else ():
            curve.keyframe_points.insert(x, rng.uniform(-0.6, 0.6))
        if len(curve.keyframe_points) and rng.random() < 0.3:
            curve.modifiers.new("CYCLES")
        for kind in rng.choices(
            ("GENERATOR", "FNGENERATOR", "ENVELOPE", "LIMITS", "STEPPED"), k=rng.randint(1, 3)
        ):
            add_modifier(curve, kind, rng)
        curve.update()


@feature
def channel_variable(draft):
    source = draft.add_part(motion="free")
    path = source.holder.path_from_id("location") + f"[{draft.rng.randrange(3)}]"
    draft.read_property(new_driver(draft, "2*v").driver, "v", source.object, path)


@feature
def matrix_variable(draft):
    rng, source = draft.rng, draft.pick_or_add(scaled=True)
    element = f"[{rng.randrange(4)}][{rng.randrange(3)}]"
    path = rng.choice(("matrix_world", "matrix_basis")) + element
    if source.bone_name:
        names = [name + element for name in ("matrix", "matrix_basis", "matrix_channel")]
        path = f"{source.holder.path_from_id()}.{rng.choice((*names, 'head[0]', 'tail[2]', 'length'))}"
    draft.read_property(new_driver(draft, "v/2").driver, "v", source.object, path)


@feature
def driven_property(draft):
    """A custom property that one driver writes, within its limits, and another reads."""
    part = draft.rng.choice(draft.parts)
    name = draft.new_name("relay")
    part.holder[name] = 0.0
    part.holder.id_properties_ui(name).update(min=-0.5, max=0.7)
    path = draft.property_path(name)
    draft.drive(part.holder, path, (-1, 1))
    prefix = part.holder.path_from_id() if part.bone_name else ""
    draft.read_property(new_driver(draft, "v").driver, "v", part.object, prefix + path)


@feature
def muted_driver(draft):
    of_controls(draft, "a + b").mute = True
