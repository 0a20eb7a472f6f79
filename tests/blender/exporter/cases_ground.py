"""Shrinkwrap onto still ground, whose height becomes a control."""

import bpy
from kit import (
    add,
    box,
    configure,
    constrain,
    crane,
    custom,
    drive,
    export,
    key,
    modify,
    refused,
    same,
    snapshot,
)


def _slope(name="ground"):
    """z = x / 4, for x and y within 4."""
    ground = add(name, "MESH")
    ground.data.clear_geometry()
    ground.data.from_pydata(
        [(x, y, x / 4) for x, y in ((-4, -4), (4, -4), (4, 4), (-4, 4))], [], [(0, 1, 2, 3)]
    )
    return ground


def _drop(owner, ground, **settings):
    constraint = constrain(owner, "SHRINKWRAP", ground, shrinkwrap_type="PROJECT", project_axis="NEG_Z")
    return configure(constraint, **settings)


def _cart(reach=3):
    cart = box("cart", location=(0, 0, 2))
    drive(cart, "location", 0, v=custom(cart, "travel_m", 0.0, -reach, reach))
    return cart


def _values(rig_map, name):
    default = next(each for each in rig_map["controls"] if each["name"] == name).get("default", 0)
    return [pose["controls"].get(name, default) for pose in rig_map["test_poses"]]


def each_wheel_gets_the_height_that_blender_found():
    cart, ground = _cart(), _slope()
    for name, x in (("front", 0.5), ("rear", -0.5)):
        _drop(box(name, cart, location=(x, 0, 0)), ground, distance=0.3)
    before = snapshot()
    rig_map = export().map
    assert snapshot() == before
    same([each["name"] for each in rig_map["controls"]], ["travel_m", "front.ground_m", "rear.ground_m"])
    assert "ground" not in [each["name"] for each in rig_map["bones"]]
    for travel, height in zip(_values(rig_map, "travel_m"), _values(rig_map, "front.ground_m"), strict=True):
        assert abs(height - (travel + 0.5) / 4) < 1e-5 or travel > 3.5


def past_the_edge_there_is_no_ground():
    _drop(box("wheel", _cart(reach=8)), _slope())
    rig_map = export().map
    pairs = list(zip(_values(rig_map, "travel_m"), _values(rig_map, "wheel.ground_m"), strict=True))
    assert {abs(travel) > 4 for travel, _ in pairs} == {True, False}
    assert all((height < -1e8) == (abs(travel) > 4) for travel, height in pairs)


def the_ground_keeps_its_modifiers_though_it_is_hidden():
    ground = _slope()
    modify(ground, "DISPLACE", direction="Z", mid_level=0, strength=0.5)
    ground.hide_viewport = True
    _drop(_cart(), ground)
    assert abs(_values(export().map, "cart.ground_m")[0] - 0.5) < 1e-5


def a_probe_may_hang_on_another():
    cart, ground = _cart(), _slope()
    ground.data.polygons[0].use_smooth = True
    _drop(cart, ground, distance=1, use_track_normal=True, track_axis="TRACK_Z")
    _drop(box("trailing wheel", cart, location=(-0.7, 0, 0)), ground, distance=0.1)
    assert len(export().map["controls"]) == 6


def a_normal_is_the_slope_s_own_or_refused():
    cart, ground = _cart(), _slope()
    cart.rotation_euler.z = 1
    _drop(cart, ground, distance=1, use_track_normal=True, track_axis="TRACK_Z")
    if bpy.app.version < (4, 3):
        refused(('"cart"', "Shade Smooth"))
        ground.data.polygons[0].use_smooth = True
    assert abs(_values(export().map, "cart.ground_normal_x")[0] + 17**-0.5) < 1e-6


def heights_are_in_metres():
    bpy.context.scene.unit_settings.scale_length = 0.5
    _drop(box("wheel", _cart(), location=(1, 0, 0)), _slope(), distance=0.2, project_limit=2)
    assert abs(_values(export().map, "wheel.ground_m")[0] - 0.125) < 1e-5


def ground_that_moves_is_refused():
    rig = crane()[0]
    lift = _slope("lift")
    key(lift, "location", 2, -1, -2)
    _drop(box("hook", rig, "jib"), lift)
    refused(('"hook"', '"lift"', "still ground"))


def a_ray_that_rolls_with_its_wheel_is_refused():
    wheel = box("wheel", _cart())
    drive(wheel, "rotation_euler", 1, v=custom(wheel, "spin", 0.0, -1.5, 1.5))
    _drop(wheel, box("cave", size=12))
    refused(('"wheel"', "swings"))
