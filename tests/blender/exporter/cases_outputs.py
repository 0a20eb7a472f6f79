"""Which driven numbers become outputs, and what the witness makes of them."""

import bpy
from kit import (
    add,
    armature,
    box,
    configure,
    crane,
    custom,
    drive,
    export,
    hook,
    modify,
    refused,
    same,
    snapshot,
    xyz,
)


def _material(name, mesh):
    material = configure(bpy.data.materials.new(name), use_nodes=True)
    mesh.data.materials.append(material)
    return material


def _shader(material):
    return material.node_tree.nodes["Principled BSDF"].inputs


def _bellows(name, source, *place):
    mesh = box(name, *place)
    mesh.shape_key_add()
    squash = mesh.shape_key_add(name="Squash")
    for point in squash.data:
        point.co.z *= 0.3
    drive(squash, "value", -1, "v + 0.3", v=source)
    return mesh


def each_kind_is_found_and_varies():
    rig, *_ = crane()
    luff = (rig, '["luff"]')
    _bellows("Bellows", custom(rig, "pressure"))
    shader = _shader(_material("Paint", box("Lamp", rig, "jib")))
    drive(shader["Emission Strength"], "default_value", -1, "5 if v > 0.3 else v", v=luff)
    drive(shader["Roughness"], "default_value", -1, "3*v", v=luff)
    drive(shader["Base Color"], "default_value", 1, "2*v", v=luff)
    drive(add("Beam", "LIGHT", rig, "jib").data, "energy", -1, "900*v + sin(frame)", v=luff)
    drive(modify(box("Belt", rig, "mast"), "UV_WARP"), "offset", 0, v=luff)
    flag = box("Flag")
    drive(flag, "hide_viewport", -1, "v < 0.1", v=luff)
    drive(flag, "hide_render", -1, v=(flag, "hide_viewport"))
    custom(rig, "height_m", 0.0, -9, 9)
    drive(rig, '["height_m"]', -1, v={"id": add("tip", parent=rig, bone="jib"), "transform_type": "LOC_Z"})
    rig["slew"] = rig["luff"] = 0.05
    rig.update_tag()
    before = snapshot()
    result = export()
    assert snapshot() == before
    assert {name: each.get("kind") for name, each in result.outputs.items()} == {
        "height_m": None,
        "Bellows.Squash": "shape_key",
        "Paint.Emission Strength": "material",
        "Paint.Roughness": "material",
        "Paint.Base Color[1]": "material",
        "Beam.energy": "light",
        "Belt.Uv_Warp.offset[0]": "modifier",
        "Flag.hide_viewport": "hidden",
        "Flag.hide_render": "hidden",
    }
    same(result.controls, ["slew", "luff", "pressure", "frame"])
    for name in result.outputs:
        assert len(set(result.readings(name))) > 1 and len(result.readings(name)) > 9, name


def scenery_and_properties_that_are_read_are_none():
    rig, _, jib = crane()
    drive(_shader(_material("Neon", box("Sign")))["Metallic"], "default_value", -1, "sin(frame)")
    doubled = custom(rig, "doubled")
    drive(rig, doubled[1], -1, "2*v", v=(rig, '["luff"]'))
    drive(jib, "location", 1, v=doubled)
    result = export()
    assert not result.outputs and not result.left_out
    same(result.controls, ["slew", "luff"])


def a_slider_bone_for_a_shape_key_is_a_handle():
    rig, _, arm, _ = armature({"base": None, "arm": "base", "slider": "base"})
    drive(arm, "rotation_euler", 0, v=custom(rig, "angle"))
    reading = {
        "id": rig,
        "bone_target": "slider",
        "transform_type": "LOC_X",
        "transform_space": "LOCAL_SPACE",
    }
    _bellows("Bellows", reading, rig, "arm")
    result = export()
    same(result.controls, ["angle", "slider.location.x"])
    assert len(set(result.readings("Bellows.Squash"))) > 3


def a_socket_is_measured_in_rig_space():
    rig, *_ = crane()
    configure(rig, location=(3, 1, 2), rotation_euler=(0.3, 0, 1))
    add("tip", parent=rig, bone="jib", location=(0.2, 0.1, 0))
    result = export(measure=("tip", "jib"))
    same(result.outputs, [name.replace(".", "_") for name in xyz("tip") + xyz("jib")])
    assert len(result.readings("tip_z")) == len(result.poses)
    refused(('--measure "toe"', '"tip"'), measure=("toe",))


def a_driver_that_cannot_compile_is_named():
    rig, *_ = crane()
    beam = add("Beam", "LIGHT", rig, "jib").data
    drive(beam, "energy", -1, v=(rig, '["luff"]')).modifiers.new("NOISE")
    result = export()
    assert not result.outputs and "left out of the outputs" in result.messages
    same(result.left_out, ["Beam.energy"])


def an_output_carries_its_shape_key_and_nothing_else():
    rig, _, jib = crane()
    luff = (rig, '["luff"]')
    skin = _bellows("skinned", luff, rig)
    skin.vertex_groups.new(name="jib").add(range(4), 1, "REPLACE")
    modify(skin, "ARMATURE", object=rig)
    modify(box("wrapped", size=0.5), "SHRINKWRAP", target=_bellows("core", luff))
    drive(modify(box("pushed"), "DISPLACE"), "strength", -1, v=luff)
    hook(_bellows("hooked", luff), jib)
    same(
        refused(('"wrapped"', "Shrinkwrap"), ('"pushed"', "Displace"), ('"hooked"', "Hook")),
        ["wrapped", "pushed", "hooked"],
    )
