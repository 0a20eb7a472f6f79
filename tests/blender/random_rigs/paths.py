"""Curves, and what follows them. Each feature draws its own options."""

from functools import partial

from .features import register
from .ik import add_link

FORWARD_AXES = (*(f"FORWARD_{axis}" for axis in "XYZ"), *(f"TRACK_NEGATIVE_{axis}" for axis in "XYZ"))
HANDLES = ("AUTO", "AUTO", "VECTOR", "FREE")
ALONG_X = {"use_curve_follow": True, "use_fixed_location": True, "forward_axis": "FORWARD_X"}
RING = ((1, 0), (0.6, 0.7), (-0.3, 0.8), (-1, 0.1), (-0.6, -0.7), (0.4, -0.8))


def coin(draft):
    return draft.rng.random() < 0.5


def draw_spline(draft, data, kind, closed):
    rng, spline = draft.rng, data.splines.new(kind)
    points = spline.bezier_points if kind == "BEZIER" else spline.points
    ring = RING[:: rng.choice((1, -1))][: len(RING) if closed else 4]
    points.add(len(ring) - 1)
    spline.use_cyclic_u, spline.resolution_u = closed, rng.choice((3, 6, 12))
    is_tilted, is_tapered = coin(draft), coin(draft)
    for point, (x, y) in zip(points, ring, strict=True):
        place = draft.vector(0.15)
        place = (x + place.x, y + place.y, 2 * place.z if data.dimensions == "3D" else 0)
        point.tilt, point.radius = is_tilted * rng.uniform(-1, 1), 1 + is_tapered * rng.uniform(-0.3, 0.3)
        point.co = place if kind == "BEZIER" else (*place, rng.uniform(0.7, 1.4))
    for point in spline.bezier_points:
        point.handle_left_type = point.handle_right_type = "AUTO"
    for point in spline.bezier_points:
        point.handle_left_type = point.handle_right_type = rng.choice(HANDLES)
    if kind == "NURBS":
        spline.order_u, spline.use_endpoint_u = rng.choice((3, 4)), coin(draft)
    spline.tilt_interpolation = spline.radius_interpolation = rng.choice(("LINEAR", "EASE", "BSPLINE"))


def add_curve(draft, kind=None, *, closed=None, may_be_flat=True):
    import bpy

    rng, data = draft.rng, bpy.data.curves.new("path", "CURVE")
    data.dimensions = "2D" if may_be_flat and rng.random() < 0.25 else "3D"
    data.use_path, data.twist_mode = True, rng.choice(("MINIMUM", "MINIMUM", "Z_UP", "TANGENT"))
    kind = kind or rng.choice(("POLY", "BEZIER", "NURBS"))
    draw_spline(draft, data, kind, coin(draft) if closed is None else closed)
    if data.dimensions == "2D":
        data.fill_mode = "NONE"
    curve = draft.new_object("path", data)
    curve.location, curve.rotation_euler = draft.vector(0.4), draft.vector(2)
    curve.scale = rng.choice(((1, 1, 1), (1, 1, 1), (0.8, 0.8, 0.8), (0.8, 1, 1.2)))
    if coin(draft):
        draft.attach(curve, draft.pick_or_add(motion="hinge"))
    return curve


def follow(draft, owner, type_name, curve, **settings):
    constraint = draft.constrain(owner, type_name, **settings)
    constraint.target = curve
    return constraint


def draw_heading(draft):
    forward = draft.rng.choice(FORWARD_AXES)
    up = draft.rng.choice([f"UP_{axis}" for axis in "XYZ" if axis != forward[-1]])
    return {"forward_axis": forward, "up_axis": up}


def follow_path(kind, draft):
    rng, curve = draft.rng, add_curve(draft, kind)
    curve.data.use_path_clamp, curve.data.path_duration = coin(draft), rng.randint(20, 200)
    for is_fixed in (True, False):
        settings = {
            "use_curve_follow": rng.random() < 0.8,
            "use_curve_radius": coin(draft),
            **draw_heading(draft),
        }
        settings |= {"use_fixed_location": is_fixed, "influence": rng.choice((1, 1, 0.6))}
        constraint = follow(draft, draft.add_part(), "FOLLOW_PATH", curve, **settings)
        if is_fixed:
            draft.drive(constraint, "offset_factor", (-0.1, 1.1))
        elif coin(draft):
            draft.drive(constraint, "offset", (-curve.data.path_duration, 0))
        else:
            constraint.offset = rng.uniform(-5, 5)
            draft.drive(curve.data, "eval_time", (0, curve.data.path_duration))


def followers(make_curve, draft):
    """The links of a track, each a fixed share of the way along."""
    curve, heading, control = make_curve(draft), draw_heading(draft), draft.add_control()
    wraps = curve.data.splines[0].use_cyclic_u and coin(draft)
    for at in range(4):
        link = draft.add_part(kind="object", parent=None, motion="still")
        settings = {"use_curve_follow": True, "use_fixed_location": True, **heading}
        driver = follow(draft, link, "FOLLOW_PATH", curve, **settings).driver_add("offset_factor").driver
        driver.expression = f"(v/1.7 + {at}/4) % 1" if wraps else f"v/5 + {at}/4"
        draft.read_property(driver, "v", *control)


def clamp_to(draft):
    for axis in ("AUTO", draft.rng.choice("XY")):
        curve = add_curve(draft)
        settings = {"main_axis": f"CLAMPTO_{axis}", "use_cyclic": coin(draft)}
        follow(draft, draft.add_part(motion="slide"), "CLAMP_TO", curve, **settings)


def reshape(draft, curve):
    """With hooks, or with a driver on a point."""
    from mathutils import Matrix

    rng, spline = draft.rng, curve.data.splines[0]
    if rng.random() < 0.3:
        point = rng.choice(spline.bezier_points or spline.points)
        draft.drive(point, "co", (point.co[2] - 0.1, point.co[2] + 0.1), 2)
        return
    for at in rng.sample(range(4), 2):
        handle = draft.add_part(parent=None, motion="still")
        draft.drive(handle.holder, "location", (-0.15, 0.15), rng.randrange(3))
        draft.turn(handle.holder, rng.randrange(3), (-0.1, 0.1))
        hook = curve.modifiers.new("hook", "HOOK")
        draft.aim(hook, handle, "object")
        hook.vertex_indices_set(range(3 * at, 3 * at + 3) if spline.bezier_points else [at])
        hook.strength = rng.choice((1, 1, 0.6))
        hook.matrix_inverse = Matrix.Translation(draft.vector(0.1)) @ resting_offset(handle, curve)


def resting_offset(handle, curve):
    import bpy

    bpy.context.view_layer.update()
    frame = handle.object.matrix_world
    return (frame @ handle.holder.matrix if handle.bone_name else frame).inverted() @ curve.matrix_world


def add_reshaped_curve(draft, kind=None, *, closed=None):
    curve = add_curve(draft, kind, closed=closed, may_be_flat=False)
    curve.data.twist_mode = draft.rng.choice(("MINIMUM", "MINIMUM", "Z_UP"))
    reshape(draft, curve)
    return curve


def follow_reshaped_path(kind, closed, draft):
    curve = add_reshaped_curve(draft, kind, closed=closed)
    settings = {"use_fixed_location": True, "use_curve_radius": coin(draft), **draw_heading(draft)}
    settings["use_curve_follow"] = draft.rng.random() < 0.8
    draft.drive(follow(draft, draft.add_part(), "FOLLOW_PATH", curve, **settings), "offset_factor", (0, 1))


def add_gentle_rail(draft, is_reshaped):
    """It turns about a degree a segment, where Blender's quaternions fall short of unit length."""
    import bpy

    data = bpy.data.curves.new("rail", "CURVE")
    data.dimensions, data.use_path = "3D", True
    spline = data.splines.new("POLY")
    spline.points.add(5)
    for at, point in enumerate(spline.points):
        point.co, point.radius = (-2 * at, 0.021 * at**2, 0.006 * at**2, 1), 1 + at / 20
    rail = draft.new_object("rail", data)
    rail.location, rail.rotation_euler = draft.vector(0.4), draft.vector(2)
    if is_reshaped:
        draft.drive(spline.points[0], "co", (-0.01, 0.01), 2)
    return rail


def long_wagons(is_reshaped, draft):
    rail = add_gentle_rail(draft, is_reshaped)
    for uses_radius in (False, True):
        wagon = draft.add_part(kind="object", parent=None, motion="hinge")
        draft.add_part(kind="object", parent=wagon, motion="hinge").object.location = (6, 1, 0)
        constraint = follow(draft, wagon, "FOLLOW_PATH", rail, use_curve_radius=uses_radius, **ALONG_X)
        draft.drive(constraint, "offset_factor", (0, 1))


def distant_carts(is_reshaped, draft):
    """They would travel together, if they stood nearer to the rail."""
    rail, control = add_gentle_rail(draft, is_reshaped), draft.add_control()
    for at in range(3):
        cart = draft.add_part(kind="object", parent=None, motion="still")
        cart.object.location = (0, draft.rng.uniform(5, 7), 1)
        driver = follow(draft, cart, "FOLLOW_PATH", rail, **ALONG_X).driver_add("offset_factor").driver
        driver.expression = f"v/5 + {at + 1}/4"
        draft.read_property(driver, "v", *control)


def spline_ik(y_scale_mode, draft):
    rng, curve = draft.rng, add_curve(draft, may_be_flat=False)
    if rng.random() < 0.7:
        reshape(draft, curve)
    bone = draft.add_part(kind="bone", motion="hinge")
    count = rng.randint(2, 5)
    for _ in range(count):
        motion = rng.choice(("still", "hinge"))
        bone = add_link(draft, bone, motion, scaled=rng.random() < 0.2)
    switches = ("even_divisions", "curve_radius", "original_scale", "bulge_min", "bulge_max")
    settings = {f"use_{name}": coin(draft) for name in switches} | {
        "use_chain_offset": rng.random() < 0.2,
        "y_scale_mode": y_scale_mode,
        "xz_scale_mode": rng.choice(("NONE", "BONE_ORIGINAL", "INVERSE_PRESERVE", "VOLUME_PRESERVE")),
        "bulge": rng.uniform(0.5, 2),
        "bulge_min": 0.8,
        "bulge_max": 1.2,
        "bulge_smooth": rng.random(),
        "influence": rng.choice((1, 1, 0.7)),
    }
    follow(draft, bone, "SPLINE_IK", curve, chain_count=count, **settings)


def lay_strip(draft, make_curve, corners, faces):
    """A mesh that travels along a curve, five times repeated."""
    import bpy

    rng, curve = draft.rng, make_curve(draft)
    curve.data.use_radius, along = coin(draft), rng.randrange(3)
    mesh = bpy.data.meshes.new("strip")
    mesh.from_pydata([[corner[(axis - along) % 3] for axis in range(3)] for corner in corners], [], faces)
    strip = draft.new_object("strip", mesh)
    if coin(draft):
        strip.parent, curve.data.use_path = curve, False
        draft.drive(strip, "location", (-1.5, 1.5), along)
    else:  # it also strays across the path, though not so far that a bend crushes its faces
        for name in (
            "parent",
            "parent_type",
            "parent_bone",
            "matrix_parent_inverse",
            "location",
            "rotation_euler",
        ):
            setattr(strip, name, getattr(curve, name))
        strip.scale = rng.choice((curve.scale, curve.scale, (1, 1, 1)))
        draft.drive(strip, "delta_location", (-0.15, 0.15), along)
    array, bend = strip.modifiers.new("array", "ARRAY"), strip.modifiers.new("curve", "CURVE")
    array.count, array.relative_offset_displace = 5, [axis == along for axis in range(3)]
    bend.object, bend.deform_axis = curve, rng.choice(("POS_", "NEG_")) + "XYZ"[along]
    return strip


def face_instances(make_curve, draft):
    from .dressing import new_mesh

    strip = lay_strip(
        draft, make_curve, [(0, -0.1, 0), (0.3, -0.1, 0), (0.3, 0.1, 0), (0, 0.1, 0)], [(0, 1, 2, 3)]
    )
    strip.instance_type, strip.use_instance_faces_scale = "FACES", draft.rng.random() < 0.25
    strip.instance_faces_scale = 3
    link = new_mesh(draft, "link")
    link.parent = strip
    if coin(draft):
        link.location, link.scale = draft.vector(0.1), (0.5, 0.5, 0.5)
    if draft.rng.random() < 0.3:
        link.rotation_euler = draft.vector(1)
        link.matrix_parent_inverse = link.matrix_basis.inverted()


def bent_copies(make_curve, draft):
    lay_strip(
        draft,
        make_curve,
        [(x, y, z) for x in (0, 0.3) for y in (-0.1, 0.1) for z in (0, 0.03)],
        [(0, 4, 6, 2)],
    )


for spline_type in ("POLY", "BEZIER", "NURBS"):
    register(f"FOLLOW_PATH:{spline_type}", partial(follow_path, spline_type))
    for ends in ("open", "closed"):
        register(
            f"FOLLOW_PATH:reshaped,{spline_type},{ends}",
            partial(follow_reshaped_path, spline_type, ends == "closed"),
        )
for mode in ("FIT_CURVE", "NONE", "BONE_ORIGINAL"):
    register(f"SPLINE_IK:{mode}", partial(spline_ik, mode))
for suffix, maker in (("", add_curve), (",reshaped", add_reshaped_curve)):
    register(f"FOLLOW_PATH:many{suffix}", partial(followers, maker))
    register(f"links:faces{suffix}", partial(face_instances, maker))
    register(f"links:copies{suffix}", partial(bent_copies, maker))
for suffix in ("", ",reshaped"):
    register(f"FOLLOW_PATH:long{suffix}", partial(long_wagons, bool(suffix)), stacks=False)
    register(f"FOLLOW_PATH:distant{suffix}", partial(distant_carts, bool(suffix)), stacks=False)
register("CLAMP_TO", clamp_to)
