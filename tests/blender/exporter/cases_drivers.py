"""Drivers mean what they mean in Blender. The compiler must reproduce every map that a case exports."""

import builtins
from pathlib import Path

import bpy
from kit import (
    add,
    armature,
    bare,
    configure,
    constrain,
    custom,
    drive,
    export,
    hinge,
    key,
    refused,
    same,
)

# v runs over -1..1 and starts at 0, and the int n over 1..6. The comment sends each to Python.
_USES = {
    "v": "sin cos tan atan sinh cosh tanh asinh cbrt erf erfc exp exp2 expm1 fabs radians float bool ulp"
    " isfinite isinf isnan",
    "v/2": "asin acos atanh log1p clamp",
    "v + 2.5": "acosh log log10 log2 sqrt gamma lgamma",
    "v/50": "degrees",
    "2*v + .13": "ceil floor trunc int round",
    "v + .01, .7": "atan2 copysign fmod remainder hypot nextafter min max",
    "v + 2, v": "pow",
    "v, n": "ldexp",
    ".2, .9, v": "lerp smoothstep fma",
    "n": "isqrt",
    "n % 4": "factorial",
    "n % 4, 2": "comb perm",
    "n, 4": "gcd lcm",
    "[v, n > 2]": "all any len sum fsum prod",
    "[v, 1], (2, v)": "dist sumprod",
    "v, .2, abs_tol=.33": "isclose",
}
_EXPRESSIONS = {name: f"{name}({arguments})" for arguments, names in _USES.items() for name in names.split()}
_EXPRESSIONS |= {name: f"v*{name}/9" for name in ("pi", "e", "tau", "True", "False", "frame")}
_EXPRESSIONS |= {name: f"{name}(3*v + .1)[0] + {name}(3*v + .1)[1]" for name in ("modf", "frexp")}
_EXPRESSIONS |= {"inf": "(min(v, inf), inf)[v > .3]", "nan": "(min(v, nan), nan)[v > .3]"}
_NOT_MATHS = {"bpy", "noise", "depsgraph", "self", "None", "__debug__"}


def _sliders(*expressions, **variables):
    """A bone for each expression, over the controls v and n unless others are given."""
    rig, *bones = armature(dict.fromkeys(map(str, range(len(expressions)))))
    variables = variables or {"v": custom(rig, "v"), "n": custom(rig, "n", 2, 1, 6)}
    return rig, [
        drive(bone, "location", 0, text, **variables) for bone, text in zip(bones, expressions, strict=True)
    ]


def _alive(*expressions):
    """Those that Blender evaluates without trusting scripts."""
    rig, curves = _sliders(*expressions)
    bpy.context.view_layer.update()
    alive = [curve.driver.expression for curve in curves if curve.driver.is_valid]
    bpy.data.objects.remove(rig)
    return alive


def _reads(block, path, expression="v", **options):
    """Exports an object that slides by what a variable reads."""
    drive(add("gauge", "MESH"), "location", 0, expression, v=(block, path))
    return export(**options)


def every_name_that_blender_allows_compiles():
    names = {*dir(builtins), *bpy.app.driver_namespace, "frame"} - _NOT_MATHS
    tests = {f"len(({name},))": name for name in names if not name.startswith("__")}
    allowed = [tests[text] for text in _alive(*tests)]
    assert len(allowed) > 70
    _sliders(*(_EXPRESSIONS[name] + " #" for name in allowed))
    export(poses=24)


def every_name_of_the_simple_evaluator_compiles():
    _, curves = _sliders(*_EXPRESSIONS.values(), "abs(v)", "log(v + 2, 3)", "clamp(v, -.2, .3)")
    for curve in curves:
        curve.mute = not curve.driver.is_simple_expression
    assert sum(not curve.mute for curve in curves) > 28
    export(poses=24)


def python_operators_compile():
    _sliders(
        "n in (2, 3)",
        "n not in [1, 4]",
        "n & 5 | n >> 1 ^ ~n",
        "(1 << n)/9",
        "(v, 1, -v)[n % 3]",
        "round(v, ndigits=1)",
    )
    export(poses=24)


def what_is_dead_in_blender_is_refused():
    dead = ("clamp(v, .2)", "(1, 2)[v*0]", "factorial(v*0)", "v & 1", "round(v, v*0)", "min(v) % 2")
    assert not _alive(*dead)
    _sliders(*dead)
    refused(*(("dead driver", text) for text in dead))


def what_is_more_than_maths_is_refused_by_name():
    _sliders("1 if bpy else v", "noise.random()", "{1: v}[1]", "v is None", "(v, 1)[::-1][0]", 'float("1")')
    refused(
        ('uses "bpy"',), ('uses "noise"',), ("dictionary",), ('"is"',), ("list apart",), ("no real number",)
    )


def smoothstep_falls_between_reversed_edges():
    _sliders("smoothstep(1, 0, v)**2", "smoothstep(1, 0, v)", "smoothstep(0, 0, v) #")
    export()


def a_negative_zero_has_its_sign():
    _sliders("0.1*copysign(1, -v)", "atan2(-v, -1)/9", "atan2(v, -v)/9", "copysign(1, -(n - 2))")
    assert export().poses[0]["controls"] == {}


def a_variable_may_be_named_like_a_keyword():
    source = custom(add("panel"), "amount")
    _sliders("lambda*2", "in + is", **dict.fromkeys(("lambda", "in", "is"), source))
    assert export().moves("1")


def a_shape_key_is_clamped_to_its_own_slider():
    bellows = add("bellows", "MESH")
    bellows.shape_key_add(name="Basis")
    squash = configure(bellows.shape_key_add(name="Squash"), slider_min=-0.6, slider_max=0.8)
    drive(squash, "value", -1, v=custom(bellows, "amount"))
    result = _reads(bellows.data.shape_keys, 'key_blocks["Squash"].value')
    assert result.map["properties"][0]["value"]["range"] == [-0.6, 0.8]


def letters_name_the_elements_that_blender_means():
    knob = add("knob", rotation_axis_angle=(0.3, 0.5, 0.7, 0.9), color=(0.1, 0.2, 0.4, 0.8))
    paths = {"w": "rotation_axis_angle.w", "x": "rotation_axis_angle.x", "a": "color.a"}
    variables = {name: (knob, path) for name, path in paths.items()}
    _sliders("v + w + 2*x + 4*a", v=custom(knob, "v"), **variables)
    export(controls=("v",))


def text_reads_as_zero_and_only_a_broken_path_as_the_fallback():
    panel = add("panel")
    panel["label"] = "text"
    variables = {"v": custom(panel, "v"), "t": (panel, '["label"]'), "gone": (panel, '["gone"]')}
    if bpy.app.version < (4, 1):
        del variables["gone"]
    _, (curve,) = _sliders(" + ".join(variables), **variables)
    if "gone" in variables:
        for variable in curve.driver.variables:
            configure(variable.targets[0], use_fallback_value=True, fallback_value=0.5)
    found = export().bones["0"]["location"][0]["variables"]
    assert (found["t"], found.get("gone", 0.5)) == (0, 0.5)


def a_variable_on_a_deleted_bone_is_named():
    rig, base, _ = hinge()
    curve = drive(base, "location", 0, "g", g={"id": rig, "bone_target": "gone"})
    bpy.context.view_layer.update()
    if curve.driver.is_valid:  # older versions read the armature itself
        export()
    else:
        refused(('variable "g"', 'no bone "gone"'))


def an_empty_variable_that_nothing_uses_is_no_trouble():
    rig, base, _ = hinge()
    drive(add("marker"), "scale", 0, "2").driver.variables.new().type = "TRANSFORMS"
    drive(base, "location", 0, "v**2", v=(rig, '["angle"]'), unused=(rig, "no_such_path"))
    result = export()
    assert "marker" not in result.messages and result.moves("base")


def a_still_objects_size_is_a_constant():
    rig, base, _ = hinge()
    wheel = add("wheel", "MESH", scale=(1, 0.6, 1))
    wheel.modifiers.new("both halves", "MIRROR").use_axis = (False, True, False)
    drive(base, "location", 0, "v*size", v=(rig, '["angle"]'), size=(wheel, "dimensions.y"))
    result = export()
    assert result.bones["base"]["location"][0]["variables"]["size"] == 1.2
    same(result.controls, ["angle"])


def a_size_follows_scale_but_not_a_changing_shape():
    ram = add("ram", "MESH")
    drive(ram, "scale", 1, "1.5 + v", v=custom(ram, "stroke"))
    assert _reads(ram, "dimensions[1]").moves("gauge")
    drive(ram.modifiers.new("more", "ARRAY"), "count", -1, "3 + 2*v", v=(ram, '["stroke"]'))
    refused(('dimensions of "ram"', "Distance variable"), ('object "ram"', "Array"))


def matrices_heads_tails_and_lengths_are_read():
    rig, _, arm = hinge()
    configure(rig, location=(1, 2, 3), rotation_euler=(0.3, 0, 0.5), scale=(2, 2, 2))
    drive(arm, "scale", 1, "1 + v/2", v=(rig, '["angle"]'))
    rider = add("rider", parent=rig, bone="arm", location=(0.1, 0.2, 0.3))
    on_bone = [
        "matrix[3][1]",
        "matrix[1][2]",
        "matrix_basis[2][1]",
        "matrix_channel[3][2]",
        "head.x",
        "tail[2]",
        "length",
    ]
    reads = [(rig, f'pose.bones["arm"].{path}') for path in on_bone]
    reads += [(rider, "matrix_world[3][2]"), (rider, "matrix_world[1][0]"), (rider, "matrix_world[3][3]")]
    reads += [(rig, 'data.bones["arm"].matrix_local[3][0]'), (rig, 'pose.bones["base"].length')]
    for at, read in enumerate(reads):
        drive(add(f"gauge {at}", "MESH"), "location", 0, v=read)
    drive(
        add("whole", "MESH"),
        "location",
        0,
        "m[2][3] + t[1]",
        m=(rider, "matrix_world"),
        t=(rig, 'pose.bones["arm"].tail'),
    )
    result = export()
    assert all(map(result.moves, ("gauge 1", "gauge 5", "gauge 6", "gauge 7", "whole")))


def a_stretched_bones_length_is_read():
    rig, _, arm, hose = armature({"base": None, "arm": "base", "hose": None})
    drive(arm, "rotation_euler", 0, v=custom(rig, "angle"))
    constrain(hose, "STRETCH_TO", arm, head_tail=1)
    assert _reads(rig, 'pose.bones["hose"].length').moves("gauge")


def a_distance_is_in_metres_only_if_the_scenes_unit_is():
    _sliders("v", v=custom(panel := add("panel"), "stroke", 0.0, 0.0, 50.0))
    panel.id_properties_ui("stroke").update(subtype="DISTANCE")
    assert export().controls["stroke"]["unit"] == "m"
    bpy.context.scene.unit_settings.scale_length = 0.01
    assert export().controls["stroke"].get("unit", "1") == "1"


def a_straight_curve_is_a_line_and_a_bent_one_keeps_its_keys():
    _, curves = _sliders("v", "v", "v", "v")
    for curve, (end, extrapolation) in zip(
        curves, [(1, "LINEAR"), (3, "LINEAR"), (3, "CONSTANT"), (3, "LINEAR")], strict=True
    ):
        bare(curve).extrapolation = extrapolation
        for x, y in ((0, 0), (1, end)):
            curve.keyframe_points.insert(x, y).interpolation = "LINEAR"
    configure(
        curves[3].keyframe_points[0], interpolation="BEZIER", handle_right_type="FREE", handle_right=(0.3, 0)
    )
    found = [bone["location"][0].get("curve") for bone in export().bones.values()]
    assert found[:2] == [None, {"polynomial": [0, 3]}] and "keys" in found[2] and "keys" in found[3]


def driven_ints_and_bools_are_whole():
    panel = add("panel")
    source = custom(panel, "v")
    for name, value in (("count", 0), ("switch", True), ("typed", 0)):
        custom(panel, name, value, -9, 9)
    drive(panel, '["count"]', -1, "5*v + .3", v=source)
    drive(panel, '["switch"]', -1, "2*v + .3", v=source)
    panel.animation_data.drivers.new('["typed"]')  # with two keys in every version, as the interface makes it
    drive(panel, '["typed"]', -1, "5*v + .3", v=source).driver.type = "SCRIPTED"
    _sliders(
        "a/5",
        "b",
        "c/5",
        "(0, 1, 3)[a % 3]",
        a=(panel, '["count"]'),
        b=(panel, '["switch"]'),
        c=(panel, '["typed"]'),
    )
    assert all(map(export(poses=30).moves, "0123"))


def a_sine_modifier_shapes_a_driver():
    _, curves = _sliders("v", "v")
    for curve, function in zip(curves, ("SIN", "COS"), strict=True):
        wave = bare(curve).modifiers.new("FNGENERATOR")
        configure(
            wave, function_type=function, amplitude=0.4, phase_multiplier=5, phase_offset=1, value_offset=0.2
        )
    assert export().moves("1")


def an_addons_properties_are_read_with_or_without_it():
    class Crane(bpy.types.PropertyGroup):
        reach: bpy.props.FloatProperty(min=0, max=2)
        offsets: bpy.props.FloatVectorProperty()

    bpy.utils.register_class(Crane)
    bpy.types.Object.crane = bpy.props.PointerProperty(type=Crane)
    bpy.types.PoseBone.notch = bpy.props.IntProperty()
    rig, base, arm = armature({"base": None, "arm": "base"})
    rig.crane.reach, rig.crane.offsets, base.notch = 0.5, (0.1, 0.2, 0.3), 2
    paths = {"a": "crane.reach", "b": "crane.offsets[1]", "c": 'pose.bones["base"].notch'}
    drive(arm, "location", 0, "a + b + c/9", **{name: (rig, path) for name, path in paths.items()})
    key(rig.crane, "reach", -1, 0.5, 1.5)
    assert export().range("reach") == (0, 2)

    bpy.ops.wm.save_as_mainfile(filepath=str(Path("saved.blend").resolve()))
    del bpy.types.Object.crane, bpy.types.PoseBone.notch
    bpy.utils.unregister_class(Crane)
    bpy.ops.wm.open_mainfile(filepath=bpy.data.filepath)
    result = export()
    same(result.controls, ["reach", "offsets[1]", "notch"])
    assert result.range("reach") == (0.5, 1.5) and result.controls["notch"]["default"] == 2
    assert result.moves("arm") and len(result.sequences) == 1
    assert export(controls=("notch=0:7",)).range("notch") == (0, 7)


def a_keyed_shader_value_has_its_keys_range_and_a_source():
    material = configure(bpy.data.materials.new("Paint"), use_nodes=True)
    socket = material.node_tree.nodes.new("ShaderNodeValue").outputs[0]
    key(socket, "default_value", -1, 0.5, 2)
    result = _reads(material, "node_tree." + socket.path_from_id("default_value"))
    ((name, control),) = result.controls.items()
    assert result.range(name) == (0.5, 2) and bpy.data.path_resolve(control["source"]) == 0.5


def a_linked_object_has_another_source_than_its_local_namesake():
    custom(linked := add("panel"), "v", 0.25)
    bpy.data.libraries.write("parts.blend", {linked})
    linked["v"] = 0.5
    with bpy.data.libraries.load(str(Path("parts.blend").resolve()), link=True) as (_, wanted):
        wanted.objects = ["panel"]
    _sliders("a + b", a=(linked, '["v"]'), b=(wanted.objects[0], '["v"]'))
    sources = [control["source"] for control in export().controls.values()]
    same([eval("bpy.data." + source) for source in sources], [0.25, 0.5])


def a_menus_range_covers_its_items():
    lever = add("lever", "MESH")
    drive(lever, "rotation_euler", 2, "v*.3", v=custom(lever, "gear", 0, 0, 5))
    if bpy.app.version >= (4, 1):
        lever.id_properties_ui("gear").clear()
        lever.id_properties_ui("gear").update(items=[("P", "P", "", 0), ("R", "R", "", 1), ("D", "D", "", 5)])
    assert export().range("gear") == (0, 5)
