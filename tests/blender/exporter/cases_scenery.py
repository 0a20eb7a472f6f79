"""The machine compiles whole or not at all, and scenery refuses nothing."""

from pathlib import Path

import bpy
from kit import (
    add,
    armature,
    box,
    collect,
    configure,
    constrain,
    crane,
    custom,
    drive,
    export,
    hook,
    instance,
    key,
    modify,
    refused,
    reopen,
    same,
    xyz,
)
from mathutils import Matrix


def _passes_without(*names):
    result = export()
    same(result.bones, ["mast", "jib"])
    for name in names:
        assert f'object "{name}"' in result.messages and "scenery" in result.left_out[name]["reason"], name
    return result


def _rigid_body(mesh):
    bpy.context.view_layer.objects.active = mesh
    bpy.ops.rigidbody.object_add()
    return mesh


def _path(name, parent=None, bone=None):
    """One that nothing can be compiled to follow."""
    path = add(name, "CURVE", parent, bone)
    configure(path.data, dimensions="3D", use_path=True).splines.new("POLY").points.add(1)
    path.data.splines[0].points[1].co = (3, 1, 0, 1)
    path.modifiers.new("sway", "WAVE").use_apply_on_spline = True
    return path


def dead_drivers_on_scenery():
    crane()
    drive(box("fan"), "rotation_euler", 2, "no_such_name * 2")
    drive(box("vane"), "rotation_euler", 2, "1 / (frame - frame)")
    same(_passes_without("fan", "vane").controls, ["slew", "luff"])


def rigid_bodies_as_scenery():
    crane()
    key(_rigid_body(box("crate")), "location", 0, 0, 1)
    _rigid_body(box("barrel"))
    load = _rigid_body(box("load"))
    key(load, "location", 0, 2, 3)
    for frame, is_held in ((1, True), (10, False)):
        configure(load.rigid_body, kinematic=is_held).keyframe_insert("kinematic", frame=frame)
    _passes_without("crate", "barrel", "load")


def a_camera_dolly_with_a_stand_in():
    crane()
    dolly = add("dolly")
    constrain(dolly, "FOLLOW_PATH", _path("rail"))
    add("camera", "CAMERA", dolly)
    box("stand-in", dolly)
    assert "stand-in" in _passes_without("dolly").left_out


def a_camera_dolly_that_compiles_gets_no_controls():
    crane()
    dolly, rail = add("dolly"), _path("rail")
    rail.modifiers.clear()
    constrain(dolly, "FOLLOW_PATH", rail)
    add("camera", "CAMERA", dolly)
    box("stand-in", dolly)
    same(export().controls, ["slew", "luff"])


def scenery_that_deforms_with_time():
    _, mast, _ = crane()
    modify(box("flag"), "WAVE", height=2)
    pennant = box("pennant")
    modify(pennant, "WAVE", height=2)
    key(pennant, "location", 0, 0, 1)
    modify(box("sheet"), "CLOTH")
    _passes_without("flag", "pennant", "sheet")
    drive(mast, "location", 0, "frame / 100")
    _passes_without("flag", "pennant")


def scenery_on_the_horizon():
    crane()
    key(box("windmill", location=(3000, 2000, 50)), "rotation_euler", 0, 0, 6)
    key(box("airliner"), "location", 0, 0, 9000)
    _passes_without("windmill", "airliner")


def scenery_on_the_same_still_root():
    rig, *_ = crane()
    rig.parent = add("site")
    drive(box("fan", rig.parent), "rotation_euler", 2, "no_such_name")
    _passes_without("fan")


def scenery_in_the_background_set():
    _, _, jib = crane()
    backdrop = bpy.context.scene.background_set = bpy.data.scenes.new("Backdrop")
    mill, cover = box("mill"), box("cover")
    key(mill, "rotation_euler", 0, 0, 1)
    backdrop.collection.children.link(collect("far", mill, cover))
    _passes_without("mill")
    hook(cover, jib)
    same(refused(('object "cover"', "Hook")), ["cover"])


def animated_instances_as_scenery():
    crane()
    sails = box("sails")
    key(sails, "rotation_euler", 0, 0, 1)
    mill = collect("mill", sails)
    for at in range(3):
        instance(f"mill {at}", mill, location=(at, 5, 0))
    assert _passes_without("mill 0", "mill 2").messages.count("warning") == 1


def a_finished_path_carries_its_child():
    rig, *_ = crane()
    shade = _path("shade", rig, "jib")
    shade.modifiers.clear()
    modify(shade, "SOLIDIFY")
    box("trim", shade)
    result = export()
    assert result.moves("trim") and "warning" not in result.messages


def a_plain_arm_beside_a_keyed_cloud():
    box("fore", box("upper", box("base"), location=(0, 0, 0.3)), location=(0.1, 0, 0.6))
    key(box("cloud"), "location", 0, 0, 5)
    box("leg", box("table"))
    result = export()
    assert {*xyz("upper.rotation_euler"), *xyz("fore.rotation_euler")} <= set(result.controls)
    assert "leg" not in result.bones


def an_engine_with_a_fault_is_not_taken_for_scenery():
    crank = box("crank")
    key(crank, "rotation_euler", 0, 0, 6)
    constrain(box("piston"), "SHRINKWRAP", add("pin", "MESH", parent=crank, location=(0, 1, 0)))
    key(box("cloud"), "location", 0, 0, 5)
    same(refused(('object "piston"', "Shrinkwrap")), ["piston"])


def a_refused_constraint_that_a_control_drives_is_part_of_the_machine():
    rig, *_ = crane()
    track = _path("track")
    drive(constrain(box("link"), "FOLLOW_PATH", track), "offset", -1, v=(rig, '["slew"]'))
    constrain(box("cart"), "FOLLOW_PATH", _path("rail"))
    drive(bpy.data.curves["rail"], "eval_time", -1, v=custom(rig, "travel"))
    same(refused(('"link"', "sway"), ('"cart"', "sway")), ["link", "cart"])


def a_light_takes_no_part_out_with_it():
    rig, *_ = crane()
    beacon, cart = add("beacon", "LIGHT"), instance("cart", collect("cart", box("body")))
    drive(beacon, "rotation_euler", 2, v=(rig, '["slew"]'))
    drive(cart, "location", 0, v=(rig, '["luff"]'))
    box("reflector", beacon, location=(0.3, 0, 0))
    add("headlight", "LIGHT", cart)
    result = export()
    assert result.moves("reflector") and result.moves("cart")


def forty_parts_with_one_cause_make_one_message():
    _, _, jib = crane()
    names = [hook(box(f"cover {at}"), jib).name for at in range(40)]
    same(refused(('object "cover 0"', "more", "Hook")), names)


def what_depends_on_a_fault_is_offered_with_it():
    rig, _, jib = crane()
    trolley = box("trolley", rig, "jib")
    constrain(trolley, "SHRINKWRAP", box("ground"))
    box("badge", trolley)
    constrain(box("cable"), "DAMPED_TRACK", trolley)
    hook(box("cover"), jib)
    same(refused(('"trolley"', "Shrinkwrap"), ('"cover"', "Hook")), ["trolley", "cable", "cover"])
    same(export(leave_out=("trolley", "cable", "cover")).left_out, ["trolley", "badge", "cable", "cover"])
    same(refused(('"trolley"', "Shrinkwrap"), leave_out=("trolley", "cover")), ["trolley", "cable", "cover"])


def a_bone_can_be_left_out_with_its_chain():
    rig, boom, _, hose, _ = armature({"boom": None, "root": "boom", "hose": "root", "nozzle": "hose"})
    drive(boom, "rotation_euler", 0, v=custom(rig, "lift"))
    constrain(hose, "SPLINE_IK", _path("run"), chain_count=2)
    box("root", rig, "boom")
    same(refused(('bone "hose"', "sway")), ["Rig.root"])
    result = export(leave_out=("Rig.root",))
    same(result.bones, ["boom"])
    same(result.left_out, ["Rig.root", "hose", "nozzle"])


def a_body_that_is_left_out_still_carries_its_wheels():
    body = box("body")
    key(body, "location", 0, 0, 1)
    modify(body, "WAVE", height=2)
    key(box("wheel", body), "rotation_euler", 0, 0, 1)
    same(refused(('"body"', "Wave")), ["body"])
    assert export(leave_out=("body",)).moves("wheel")


def no_way_out_is_offered_where_nothing_would_be_left():
    _, mast, _ = crane()
    constrain(mast, "SHRINKWRAP", box("ground"))
    key(box("cloud"), "location", 0, 0, 5)
    assert not refused(('bone "mast"', "Shrinkwrap"))


def _link_and_lose(build):
    """A collection that is linked from a file which is then deleted. Gives a function that does that."""
    library = Path("lost.blend").resolve()
    build()
    bpy.data.libraries.write(str(library), {collect("lost", *bpy.context.scene.objects)})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(library), link=True) as (_, wanted):
        wanted.collections = ["lost"]

    def lose():
        library.unlink()
        reopen()

    return wanted.collections[0], lose


def a_missing_library_that_held_the_rig():
    collection, lose = _link_and_lose(crane)
    bpy.context.scene.collection.children.link(collection)
    lose()
    assert not refused(("lost.blend", "missing"))


def a_missing_library_beside_a_rig():
    collection, lose = _link_and_lose(crane)
    instance("crane on site", collection)
    key(box("flap"), "rotation_euler", 0, 0, 0.5)
    lose()
    same(refused(('"crane on site"', "lost.blend")), ["crane on site"])


def a_missing_library_that_held_a_target():
    collection, lose = _link_and_lose(lambda: add("aerial", location=(3, 0, 2)))
    bpy.context.scene.collection.children.link(collection)
    constrain(box("dish", crane()[0], "jib"), "DAMPED_TRACK", collection.objects[0])
    lose()
    if bpy.app.version[0] != 4:
        same(refused(('"aerial"', "lost.blend")), ["lost", "aerial", "dish"])
    else:  # 4.3 saves no stand-in for it
        same(refused(('"lost"', "lost.blend")), ["lost"])


def a_missing_material_changes_no_pose():
    collection, lose = _link_and_lose(
        lambda: box("swatch").data.materials.append(bpy.data.materials.new("red"))
    )
    box("lamp", crane()[0], "jib").data.materials.append(collection.objects[0].data.materials[0])
    lose()
    assert export().moves("lamp")


def a_model_in_millimetres_needs_its_unit():
    rig, _, jib = crane()
    rig.data.transform(Matrix.Scale(1500, 4))
    constrain(jib, "DAMPED_TRACK", add("eye", parent=rig, location=(1400, 300, 2100)), influence=0.5)
    assert not refused(("m across", "--unit"))
    result = export(unit="mm")
    assert (
        abs(result.bones["jib"]["rest"]["origin"][2] - 1.05) < 1e-6 and "blender_rounding" not in result.map
    )
    assert 1e-4 < export(unit="m").map["blender_rounding"] < 3e-3
    assert bpy.context.scene.unit_settings.scale_length == 1


def a_small_machine_in_large_scenery_needs_no_unit():
    crane()
    box("terrain", size=5000)
    key(box("cloud", size=300), "location", 0, 0, 5)
    assert "blender_rounding" not in export().map and "blender_rounding" not in export(unit="m").map
