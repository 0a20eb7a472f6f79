"""Which things become bones, sockets and fixed frames."""

import runpy
from pathlib import Path
from unittest.mock import patch

import bpy
from kit import (
    add,
    armature,
    configure,
    constrain,
    custom,
    drive,
    export,
    hinge,
    key,
    refused,
    reopen,
    same,
    xyz,
)
from mathutils import Matrix, Vector


def scenery_and_skins_are_left_out():
    rig, _, arm = hinge()
    add("skin", "MESH", rig).modifiers.new("skin", "ARMATURE").object = rig
    add("plinth", "MESH", rig)
    add("chair", "MESH", add("room", "MESH"))
    key(add("sun", "LIGHT"), "location", 0, 0, 5)
    constrain(add("watcher", "CAMERA"), "TRACK_TO", arm)
    turntable = add("turntable")
    key(turntable, "rotation_euler", 2, 0, 6)
    constrain(add("orbiter", "CAMERA", turntable), "FOLLOW_PATH", add("path", "CURVE"))
    result = export()
    same(result.bones, ["base", "arm"])
    same(result.controls, ["angle"])
    assert result.map["mesh"] == "skin" and not result.sockets


def riders_share_a_bone_and_empties_are_sockets():
    rig, *_ = hinge()
    bucket = add("bucket", "MESH", rig, "arm", location=(0.1, 0.2, 0.3), scale=(1, 2, 3))
    bucket.matrix_parent_inverse = Matrix.Rotation(0.4, 4, "X") @ Matrix.Translation((1, 0, 0))
    add("tooth", parent=add("edge", parent=bucket, location=(1, 0, 0)), location=(0, 1, 0))
    add("lamp", "LIGHT", add("bracket", parent=rig, bone="arm"))
    result = export()
    same(result.bones, ["base", "arm"])
    same(result.riders, ["bucket", "lamp"])
    same(result.sockets, ["edge", "tooth", "bracket"])
    assert result.sockets["tooth"]["bone"] == "arm" and result.moves("lamp")


def pins_and_fixed_targets_add_no_bones():
    rig, _, arm, rod, pointer = armature(
        {"base": None, "arm": "base", "rod": "base", "pointer": None},
        location=(1, 2, 3),
        rotation_euler=(0.3, 0, 1),
    )
    arm.location = (0.1, 0, 0.2)  # the saved pose is not the rest pose
    drive(arm, "rotation_euler", 0, v=custom(rig, "angle", 0.4))
    constrain(rod, "DAMPED_TRACK", add("pin", parent=rig, bone="arm", location=(0.5, 0.2, 0)))
    constrain(pointer, "DAMPED_TRACK", add("mast", "MESH", location=(4, 0, 1)))
    result = export()
    same(result.bones, ["base", "arm", "rod", "pointer"])
    same(result.controls, ["angle"])
    assert result.bones["rod"]["constraints"][0]["target"] == {"socket": "pin"}
    assert "frame" in result.bones["pointer"]["constraints"][0]["target"]


def an_empty_read_in_local_space_is_a_bone():
    rig, *_ = hinge()
    gauge = add("gauge", parent=rig, bone="arm", location=(0.2, 0, 0))
    constrain(add("needle", "MESH"), "COPY_LOCATION", gauge, target_space="LOCAL")
    assert export().bones["gauge"]["kind"] == "object"


def a_placed_armature_is_rig_space_at_any_scale():
    rig, *_ = hinge()
    rig.parent = add("stand", location=(0, 0, 1))
    add("bucket", "MESH", rig, "arm")
    key(add("flag", "MESH", rig), "rotation_euler", 2, 0, 1)
    key(add("fan", "MESH", rig.parent), "rotation_euler", 1, 0, 1)
    for scale in ((0.01, 0.01, 0.01), (1, 2, 3), (-1, 1, 1), (40, 40, 40)):
        configure(rig, scale=scale, rotation_euler=(1.57, 0, 0.2))
        result = export()
        assert "Rig" not in result.bones and result.bones["flag"]["parent_is_rig"], scale


def a_moving_armature_is_a_bone():
    rig, *_ = hinge()
    rig.scale = (2, 2, 2)
    key(rig, "location", 0, 0, 3)
    add("cab", "MESH", rig)
    add("hitch", parent=rig)
    add("skin", "MESH", rig).modifiers.new("skin", "ARMATURE").object = rig
    result = export()
    same(result.bones, ["Rig", "base", "arm"])
    same(result.riders, ["cab"])
    assert result.bones["arm"]["armature"] == "Rig" and result.sockets["hitch"]["bone"] == "Rig"


def several_armatures_keep_names_apart():
    rig, *_ = hinge()
    trailer, *_ = armature({"base": None, "gate": "base"}, "Trailer")
    configure(trailer, parent=rig, parent_type="BONE", parent_bone="arm")
    drive(trailer.pose.bones["gate"], "rotation_euler", 1, v=custom(trailer, "angle"))
    add("gate", "MESH", trailer, "gate")
    result = export()
    same(result.bones, ["Rig", "Rig.base", "arm", "Trailer", "Trailer.base", "gate"])
    same(result.controls, ["Rig.angle", "Trailer.angle"])
    assert result.riders["gate (object)"]["blender_name"] == "gate"


def armature_option_picks_one_rig():
    rig, _, arm = hinge()
    _, junk = armature({"junk": None}, "Other")
    constrain(junk, "SHRINKWRAP", add("ground", "MESH"))
    constrain(add("follower", "MESH"), "COPY_ROTATION", arm)
    key(add("windmill", "MESH"), "rotation_euler", 0, 0, 1)
    same(export(armature=rig.name).bones, ["base", "arm", "follower"])
    refused(("--armature", '"Nope"', '"Other", "Rig"'), armature="Nope")


def an_ignored_object_is_left_out():
    hinge()
    bird = add("bird", "MESH")
    constrain(bird, "FOLLOW_PATH", add("path", "CURVE"))
    assert 'warning: object "bird"' in export().messages
    bird["rigc_ignore"] = 1
    result = export()
    same(result.bones, ["base", "arm"])
    assert "bird" not in result.messages and "rigc_ignore" in result.left_out["bird"]["reason"]


def objects_with_deltas_and_mirrors():
    base = add("base", "MESH", scale=(1, -2, 0.5), delta_location=(0, 0, 1), delta_rotation_euler=(0.2, 0, 0))
    arm = add("arm", "MESH", base, location=(1, 0, 0), rotation_mode="QUATERNION", delta_scale=(2, 1, 1))
    arm.delta_rotation_quaternion = (0.9, 0.1, 0, 0.3)
    drive(arm, "delta_location", 1, v=custom(bpy.context.scene, "reach"))
    drive(base, "rotation_euler", 2, v=custom(base, "swing"))
    assert export().moves("arm")


def relative_parenting_follows_the_deformation():
    rig, _, arm = hinge()
    arm.bone.use_relative_parent = True
    add("cover", "MESH", rig, "arm", location=(1, 2, 3))
    add("lost", "MESH", rig, "no such bone")
    result = export()
    assert result.moves("cover") and "lost" not in result.bones


def an_object_scaled_to_nothing_still_exports():
    rig, *_ = hinge()
    add("spare", "MESH", rig, "arm", scale=(0, 0, 0))
    add("decal", "MESH", rig, "arm", scale=(1, 2, 0))
    assert "scaled to nothing" in export().messages


def hidden_excluded_and_resting_rigs_move():
    rig, *_ = hinge()
    parts = [rig, add("bucket", "MESH", rig, "arm"), add("lamp", "MESH", rig, "arm")]
    for part in parts[:2]:
        box = bpy.data.collections.new(part.name)
        bpy.context.scene.collection.children.link(box)
        bpy.context.scene.collection.objects.unlink(part)
        box.objects.link(part)
    bpy.context.view_layer.layer_collection.children["Rig"].exclude = True
    bpy.data.collections["bucket"].hide_viewport = rig.hide_viewport = True
    drive(parts[2], "hide_viewport", -1, "v > -2", v=(rig, '["angle"]'))
    rig.data.pose_position = "REST"
    reopen()
    result = export()
    assert all(map(result.moves, ("arm", "bucket", "lamp")))


def a_rig_in_edit_mode_has_its_new_bones():
    rig, *_ = hinge()
    bpy.ops.object.mode_set(mode="EDIT")
    configure(rig.data.edit_bones.new("new"), tail=(0, 0, 1), parent=rig.data.edit_bones["arm"])
    assert export().moves("new") and rig.mode == "EDIT"
    reopen()
    assert export().moves("new")


def a_rig_in_another_scene_is_found():
    rig, _, arm = hinge()
    other = bpy.data.scenes.new("Workshop")
    other.collection.objects.link(rig)
    bpy.context.scene.collection.objects.unlink(rig)
    drive(arm, "location", 1, "frame / 100")
    add("title", "MESH")
    result = export()
    same(result.controls, ["angle", "frame"])
    assert result.moves("arm")


def a_target_outside_the_scene_counts():
    _, base, _ = hinge()
    mast = add("mast", location=(3, 1, 2))
    constrain(base, "DAMPED_TRACK", mast)
    key(mast, "location", 0, 3, 5)
    bpy.data.scenes.new("Store").collection.objects.link(mast)
    bpy.context.scene.collection.objects.unlink(mast)
    reopen()
    assert export().moves("base")


def _link(kind):
    rig, *_ = hinge()
    machine = bpy.data.collections.new("Machine")
    for part in (rig, add("bucket", "MESH", rig, "arm")):
        machine.objects.link(part)
    library = str(Path("library.blend").resolve())
    bpy.data.libraries.write(library, {machine})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(library, link=True) as (_, wanted):
        setattr(wanted, kind, ["Machine"] if kind == "collections" else ["Rig", "bucket"])
    return getattr(wanted, kind)


def linked_objects_move():
    for part in _link("objects"):
        bpy.context.scene.collection.objects.link(part)
    add("bucket", "MESH", bpy.data.objects["Rig"], "base")
    result = export()
    same(result.riders, ["bucket", "bucket 2"])
    assert result.moves("arm")


def an_instanced_rig_is_linked():
    add("Digger", instance_type="COLLECTION", instance_collection=_link("collections")[0])
    assert export().moves("bucket")


def a_missing_library_is_refused_by_name():
    for part in _link("objects"):
        bpy.context.scene.collection.objects.link(part)
    Path("library.blend").unlink()
    reopen()
    refused(('"Rig"', '"bucket"', "library.blend", "missing"))


def a_chain_of_objects_needs_no_armature():
    upper = add(
        "upper", "MESH", add("base", "MESH", lock_rotation=(True,) * 3), lock_rotation=(True, False, True)
    )
    add("tool", parent=add("lower", "MESH", upper, location=(1, 0, 0)))
    add("floor", "MESH")
    add("camera", "CAMERA", add("tripod"))
    result = export()
    same(result.bones, ["base", "upper", "lower"])
    same(result.controls, ["upper.rotation_euler.y", *xyz("lower.rotation_euler")])
    same(result.sockets, ["tool"])


def an_empty_scene_is_refused():
    add("cube", "MESH")
    add("bare", "ARMATURE")
    refused(("no rig found",))


def odd_names_survive():
    names = ['say "hi"', "back\\slash", "a]b[0].c", "line\nbreak", "é" * 40, "骨"]
    rig, *_ = armature(dict.fromkeys(name.encode()[:62].decode() for name in names))
    rig.data.bones[4].name = names[4]  # Blender cuts it inside a character
    for at, bone in enumerate(rig.pose.bones):
        drive(bone, "rotation_euler", 0, v=custom(bone, names[at][:20]))
        add(f"pin {at}", parent=rig, bone=bone.name.rstrip("\0"))
    result = export()
    same(result.controls, [name[:20] for name in names])
    assert len(result.sockets) == 6 and all(map(result.moves, result.bones))
    assert "\0" not in "".join(result.bones)


def _hinge_in_centimetres():
    rig, *_ = hinge()
    rig.data.transform(Matrix.Scale(400, 4))
    add("bucket", "MESH", rig, "arm", location=(30, 0, 0))
    constrain(rig.pose.bones["base"], "DAMPED_TRACK", add("mast", parent=rig, location=(300, 200, 100)))
    return rig


def _assert_in_metres(result):
    origin = Vector(result.bones["base"]["rest"]["origin"])
    assert abs(origin.length - 4 * Vector((0, 0.1, 0.2)).length) < 1e-6 and result.moves("bucket")
    assert "rounding" not in result.messages


def a_scene_in_centimetres_is_written_in_metres():
    _hinge_in_centimetres()
    bpy.context.scene.unit_settings.scale_length = 0.01
    _assert_in_metres(export())


def an_armature_in_centimetres_is_written_in_metres():
    configure(_hinge_in_centimetres(), scale=(0.01, 0.01, 0.01), rotation_euler=(1.5707964, 0, 0))
    _assert_in_metres(export())


def the_benchmark_tractor_pays_nothing_for_handles():
    script = str(Path(__file__).parent / "../../bench/bench_tractor.py")
    with patch("sys.argv", [script, "--", "tractor.blend"]):
        runpy.run_path(script, run_name="__main__")
    result = export()
    assert (len(result.controls), len(result.bones)) == (13, 40)
