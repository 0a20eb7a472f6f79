"""Curves, what follows them, and the links that modifiers lay along them."""

import math

import bpy
from kit import add, box, configure, constrain, crane, custom, drive, export, modify, refused, same, snapshot

LOOP = ((-1, 0, 0), (1, 0, 0), (1.3, 0, 0.3), (1, 0, 0.6), (-1, 0, 0.6), (-1.3, 0, 0.3))


def _loop(parent=None, bone=None):
    curve = add("loop", "CURVE", parent, bone)
    spline = configure(curve.data, dimensions="3D", use_path=True).splines.new("BEZIER")
    spline.bezier_points.add(len(LOOP) - 1)
    for point, place in zip(spline.bezier_points, LOOP, strict=True):
        configure(point, co=place, handle_left_type="AUTO", handle_right_type="AUTO")
    spline.use_cyclic_u = True
    return curve


def _hooked(curve, bone):
    hook = modify(curve, "HOOK", object=bone.id_data, subtarget=bone.name)
    hook.vertex_indices_set([0, 1, 2])
    return hook


def _lay(mesh, curve, count=4):
    modify(mesh, "ARRAY", count=count)
    modify(mesh, "CURVE", object=curve)
    return mesh


def _cart(rig, curve, **settings):
    follow = constrain(box("cart"), "FOLLOW_PATH", curve, use_fixed_location=True, **settings)
    drive(follow, "offset_factor", -1, v=(rig, '["slew"]'))


def measuring_a_path_leaves_the_file_as_it_was():
    rig, *_ = crane()
    _cart(rig, _loop(), use_curve_follow=True)
    before = snapshot()
    result = export()
    assert result.moves("cart") and [each["name"] for each in result.map["paths"]] == ["loop"]
    same(snapshot().items() ^ before.items(), [])
    assert len(bpy.data.curves) == len(bpy.data.scenes) == 1


def a_keyed_evaluation_time_is_a_control():
    curve = _loop()
    constrain(box("cart"), "FOLLOW_PATH", curve, use_curve_follow=True)
    for frame in (1, 40):
        configure(curve.data, eval_time=2 * frame).keyframe_insert("eval_time", frame=frame)
    result = export()
    assert result.moves("cart") and result.range("loop.eval_time") == (2, 80)


def a_bevel_and_later_modifiers_leave_the_path_alone():
    rig, *_ = crane()
    curve = _loop()
    configure(curve.data, bevel_depth=0.1, bevel_factor_end=0.5, offset=0.05)
    modify(curve, "SUBSURF")
    _cart(rig, curve, use_curve_follow=True)
    assert export().moves("cart")


def what_a_reshaped_path_cannot_carry():
    rig, _, jib = crane()
    curve = _loop()
    hook = _hooked(curve, jib)
    _cart(rig, curve, use_curve_follow=True)
    assert export().moves("cart")
    curve.data.twist_mode = "TANGENT"
    same(refused(('"cart"', '"loop"', "Twist Method")), ["cart"])
    bpy.data.objects["cart"].constraints[0].use_curve_follow = False
    assert export().moves("cart")
    hook.falloff_radius = 1
    refused(('"cart"', '"Hook"', "falloff"))


def a_driven_tilt_is_refused():
    rig, *_ = crane()
    curve = _loop()
    _cart(rig, curve, use_curve_follow=True)
    drive(curve.data.splines[0].bezier_points[0], "tilt", -1, v=(rig, '["luff"]'))
    refused(('"cart"', "tilt", "reshapes"))


def bent_copies_need_the_users_word():
    link = _lay(box("link"), _loop())
    modify(link, "BEVEL", width=0.01)
    drive(link, "location", 0, v=custom(link, "travel"))
    refused(('"link"', " mm", "--rigid-links"))
    result = export(rigid_links=True)
    same(result.bones, ["link", *(f"link {at}" for at in range(1, 5))])
    assert "a rigid link is off by up to" in result.messages and not result.left_out


def copies_that_stay_on_their_curve_are_one_rider():
    rig, *_ = crane()
    _lay(box("chain", rig, "jib"), _loop(rig, "jib"))
    result = export()
    assert "chain" in result.riders and "paths" not in result.map


def rigid_links_excuse_no_other_deformation():
    link = box("link")
    modify(link, "WAVE")
    drive(_lay(link, _loop()), "location", 0, v=custom(link, "travel"))
    refused(('"link"', "Wave"), rigid_links=True)


def many_instances_on_a_level_run():
    strip = add("strip", "MESH", instance_type="FACES")
    strip.data.clear_geometry()
    strip.data.from_pydata([(0, -0.1, 0), (0.05, -0.1, 0), (0.05, 0.1, 0), (0, 0.1, 0)], [], [(0, 1, 2, 3)])
    curve = _loop()
    for point in curve.data.splines[0].bezier_points:
        point.tilt = math.pi / 2
    drive(_lay(strip, curve, 100), "location", 0, v=custom(strip, "travel"))
    box("shoe", strip, size=0.1)
    result = export()
    assert len(result.bones) == 101 and result.moves("shoe 100") and not result.left_out
