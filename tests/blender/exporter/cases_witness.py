"""What the witness lets pass, and what it catches although no list foresaw it."""

from unittest.mock import patch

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
    same,
)
from mathutils import Matrix
from rigc_exporter.read import constraints, nodes, survey


def _skin(rig, name="skin", blend=0.5, **settings):
    """Half of its vertices follow the mast, and the others the jib and the mast."""
    mesh = box(name, rig, size=1)
    mast, jib = (mesh.vertex_groups.new(name=each) for each in ("mast", "jib"))
    mast.add(range(4), 1, "REPLACE")
    mast.add(range(4, 7), 1 - blend, "REPLACE")
    jib.add(range(4, 7), blend, "REPLACE")
    modify(mesh, "ARMATURE", object=rig, **settings)
    return mesh


def _shape_key(mesh):
    mesh.shape_key_add()
    bulge = mesh.shape_key_add()
    bulge.data[0].co.x += 0.001
    return bulge


def plain_skins_pass():
    rig, *_ = crane()
    _skin(rig)
    modify(_skin(rig, "smooth"), "SUBSURF")
    _skin(rig, "rigid", blend=1, use_deform_preserve_volume=True)
    assert "warning" not in export().messages
    key(rig, "location", 0, 0, 3)
    assert "warning" not in export().messages


def _skin_between_opposed_bones():
    """By default the jib is nearly half a turn from the mast, which squashes the vertices of both."""
    rig, _, jib = armature({"mast": None, "jib": "mast"})
    drive(jib, "rotation_euler", 1, v=custom(rig, "twist", 3.139, 0.0, 3.139))
    skin = _skin(rig)
    skin.data.transform(Matrix.Scale(8, 4))
    return rig, skin


def a_skin_that_is_squashed_at_first_passes():
    _skin_between_opposed_bones()
    assert "warning" not in export().messages


def a_stray_vertex_of_a_squashed_skin_is_seen():
    rig, skin = _skin_between_opposed_bones()
    pin = add("pin")
    drive(pin, "location", 0, "v/3000", v=(rig, '["twist"]'))
    modify(skin, "HOOK", object=pin).vertex_indices_set([4])
    refused('"skin"')


def skins_that_are_not_plain_are_refused():
    rig, *_ = crane()
    _skin(rig, "dual", use_deform_preserve_volume=True)
    configure(_skin(rig, "twice"), parent_type="BONE", parent_bone="jib")
    modify(_skin(rig, "relaxed"), "SMOOTH")
    refused(('"dual"', "Preserve Volume"), ('"twice"', "parent it to the armature"), ('"relaxed"', "Smooth"))


def a_skin_on_a_bending_b_bone_is_carried():
    rig, mast, jib = crane()
    configure(mast.bone, bbone_segments=8, bbone_handle_type_end="ABSOLUTE", bbone_custom_handle_end=jib.bone)
    _skin(rig)
    assert not export().left_out


def one_stray_vertex_among_many_is_seen():
    rig, _, jib = crane()
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=250, y_subdivisions=250)
    grid = configure(bpy.context.object, parent=rig)
    grid.vertex_groups.new(name="mast").add(range(len(grid.data.vertices)), 1, "REPLACE")
    modify(grid, "ARMATURE", object=rig)
    export(poses=0, check=False)
    hook(grid, jib).modifiers[-1].vertex_indices_set([31337])
    same(refused(('"Grid"', "Hook")), ["Grid"])


def modifiers_that_keep_a_rider_rigid_pass():
    rig, *_ = crane()
    plate = box("plate", rig, "jib", size=1, rotation_euler=(0.3, 0.2, 0.1))
    for at, place in enumerate(((0.5, 0.1, 0.2), (0.2, 0.4, 0.4))):  # the second is flush with two faces
        modify(plate, "BOOLEAN", object=box(f"cutter {at}", plate, location=place, hide_render=True))
    modify(plate, "BEVEL", width=0.01)
    cage = bpy.data.objects.new("cage", bpy.data.lattices.new("cage"))
    bpy.context.scene.collection.objects.link(configure(cage, parent=plate))
    cage.data.points[0].co_deform.x -= 0.2
    modify(box("panel", plate), "LATTICE", object=cage)
    modify(box("pair", plate, location=(1, 0, 0)), "MIRROR", mirror_object=plate)
    box("stud", configure(box("row", rig, "jib"), instance_type="VERTS"), size=0.01)
    assert "warning" not in export().messages


def whatever_reshapes_a_part_is_refused():
    rig, _, jib = crane()
    cage = bpy.data.objects.new("cage", bpy.data.lattices.new("cage"))
    bpy.context.scene.collection.objects.link(cage)
    cage.data.points[0].co_deform.x -= 0.2
    modify(box("tarp", rig, "jib"), "LATTICE", object=configure(cage, scale=(9, 9, 9)))
    drive(modify(box("chain", rig, "jib"), "ARRAY"), "count", -1, "4 + 3 * v", v=(rig, '["luff"]'))
    modify(box("sleeve", size=3), "BOOLEAN", object=box("rod", rig, "jib", size=2))
    hose = add("hose", "CURVE")
    configure(hose.data, bevel_depth=0.05, dimensions="3D").splines.new("POLY").points.add(1)
    hose.data.splines[0].points[1].co = (1, 1, 0, 1)
    hook(hose, jib)
    refused(('"tarp"', "Lattice"), ('"chain"', "Array"), ('"sleeve"', "Boolean"), ('"hose"', "Hook"))


def a_hidden_cutter_that_changes_is_refused():
    rig, *_ = crane()
    plate = box("plate", rig, "jib", size=1)
    cutter = box("cutter", plate, location=(0.5, 0, 0), hide_render=True, hide_viewport=True)
    modify(plate, "BOOLEAN", object=cutter)
    export()
    drive(_shape_key(cutter), "value", -1, v=(rig, '["luff"]'))
    same(refused(('"cutter"', "shape key"), ('"plate"', "Boolean")), ["cutter", "plate"])


def a_shape_key_is_seen_unless_it_is_an_output():
    rig, *_ = crane()
    drive(_shape_key(box("by a control")), "value", -1, v=(rig, '["luff"]'))
    drive(_shape_key(box("by a property")), "value", -1, v=custom(rig, "pressure"))
    key(_shape_key(box("by keys", rig, "jib")), "value", -1, 0, 0, 1, 0)
    _shape_key(box("still", rig, "jib")).value = 1
    same(refused(("shape key",)), ["by keys"])


def geometry_nodes_are_seen():
    crane()
    tree = bpy.data.node_groups.new("echo", "GeometryNodeTree")
    if hasattr(tree, "interface"):
        tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    else:
        tree.outputs.new("NodeSocketGeometry", "Geometry")
    info = configure(tree.nodes.new("GeometryNodeObjectInfo"), transform_space="RELATIVE")
    info.inputs["Object"].default_value = bpy.data.objects["Crane jib"]
    tree.links.new(info.outputs["Geometry"], tree.nodes.new("NodeGroupOutput").inputs[0])
    modify(box("echo"), "NODES", node_group=tree)
    same(refused(('"echo"', "reshape")), ["echo"])
    info.inputs["As Instance"].default_value = True
    same(refused(('"echo"', "instances")), ["echo"])


def instances_that_spin_on_vertices_are_refused():
    rig, *_ = crane()
    roller = box("roller", configure(box("row", rig, "jib"), instance_type="VERTS"))
    drive(roller, "rotation_euler", 0, v=(rig, '["slew"]'))
    same(refused(('"row"', "instances")), ["row"])


def a_hidden_part_counts_if_it_is_rendered():
    _, _, jib = crane()
    hook(box("closed eye"), jib).hide_set(True)
    hook(box("disabled", hide_viewport=True), jib)
    hook(box("never shown", hide_viewport=True, hide_render=True), jib)
    bpy.context.scene.collection.children.link(collect("drafts", hook(box("draft"), jib)))
    bpy.context.view_layer.layer_collection.children["drafts"].exclude = True
    same(refused(("Hook",)), ["closed eye", "disabled"])


def a_keyed_menu_that_a_driver_reads_is_refused():
    crane()
    dial = box("dial")
    for frame, kind in ((1, "SOLID"), (137, "WIRE"), (139, "SOLID")):
        configure(dial, display_type=kind).keyframe_insert("display_type", frame=frame)
    drive(box("pointer", bpy.data.objects["Crane"], "jib"), "location", 0, v=(dial, "display_type"))
    same(refused(('"pointer"', "timeline")), ["pointer"])


def a_keyed_rest_position_is_refused():
    rig, *_ = crane()
    rig["luff"] = 0.5
    for frame, position in ((1, "POSE"), (30, "REST")):
        configure(rig.data, pose_position=position).keyframe_insert("pose_position", frame=frame)
    refused(('bone "jib"', "timeline"))


def things_hang_along_a_bone():
    rig, _, jib = crane()
    trolley, lamp = add("trolley", parent=rig, bone="jib"), box("lamp", rig, "jib")
    share = 0.25 if hasattr(trolley, "parent_bone_head_tail_factor") else 1
    for each in (trolley, lamp) if share < 1 else ():
        each.parent_bone_head_tail_factor = share
    place = jib.bone.head_local.lerp(jib.bone.tail_local, share)
    result = export()
    for entry in (result.sockets["trolley"], result.riders["lamp"]):
        assert max(abs(a - b) for a, b in zip(entry["rest"]["origin"], place, strict=True)) < 1e-6
    jib.bone.use_relative_parent = True
    export()


def _placed_crane():
    rig, _, jib = crane()
    constrain(jib, "TRACK_TO", add("mark", location=(2, 3, 1)), influence=0.5)
    add("hook", parent=rig, bone="jib")
    _skin(rig)
    return configure(collect("crane", *bpy.context.scene.objects), instance_offset=(0.5, 0, 0.25))


def an_instanced_rig_goes_by_its_own_names():
    instance("on site", _placed_crane(), location=(3, 1, 0), rotation_euler=(0.5, 0, 1), scale=(2, 2, 2))
    result = export()
    same(result.controls, ["slew", "luff"])
    assert (
        result.moves("jib") and result.riders["Crane jib"]["bone"] == result.sockets["hook"]["bone"] == "jib"
    )


def several_nested_and_riding_instances():
    small = _placed_crane()
    left, right = (instance(name, small, location=(x, 0, 0)) for name, x in (("left", -2), ("right", 2)))
    key(right, "rotation_euler", 2, 0, 1)
    pair = collect("pair", left, right)
    ship = box("ship")
    key(ship, "rotation_euler", 0, 0, 0.3)
    instance("on deck", pair, ship, location=(0, 0, 1))
    instance("on shore", pair, location=(0, 9, 0))
    result = export()
    assert all(result.moves(f"{a}.{b}.jib") for a in ("on deck", "on shore") for b in ("left", "right"))
    assert "on shore.left.jib" not in export(leave_out=("on shore",)).bones


def a_fan_turns_in_an_instance_on_a_bone():
    rig, *_ = crane()
    blade = box("blade")
    key(blade, "rotation_euler", 2, 0, 6)
    instance("fan", collect("fan", blade, box("guard")), rig, "jib")
    result = export()
    assert result.bones["blade"]["parent"] == "fan" and "blade.rotation_euler.z" in result.controls


def a_fault_inside_an_instance_is_named():
    _, _, jib = crane()
    hook(box("cover"), jib)
    instance("on site", collect("crane", *bpy.context.scene.objects))
    same(refused(('object "cover" in object "on site"', "Hook")), ["cover"])


# Sabotage: the exporter is made to miss one thing, in a scene that passes without that.


def _fails_with(target, name, replacement, culprit):
    export()
    with patch.object(target, name, replacement):
        refused((f'"{culprit}"',))


def a_dropped_constraint_is_seen():
    constrain(box("strut"), "COPY_ROTATION", crane()[2])
    _fails_with(constraints, "_is_off", lambda *_: True, "strut")


def a_dropped_driver_is_seen():
    rig, *_ = crane()
    real = survey.Survey.driver
    for holder, source in (
        (box("follower"), (rig, '["luff"]')),
        (box("lid", rig, "jib"), custom(rig, "own")),
    ):
        drive(holder, "rotation_euler", 0, v=source)

        def driver(self, prop, holder=holder):
            return None if prop.struct == holder else real(self, prop)

        _fails_with(survey.Survey, "driver", driver, holder.name)


def a_dropped_driver_on_a_bone_is_seen():
    crane()
    real = survey.Survey.driver

    def driver(self, prop):
        return None if prop.struct.name == "jib" else real(self, prop)

    _fails_with(survey.Survey, "driver", driver, "Crane jib")


def a_dropped_parent_setting_is_seen():
    add("trolley", parent=crane()[0], bone="jib").matrix_parent_inverse.translation = (0, 0.001, 0)
    real = nodes.Node.parent_offset

    def parent_offset(self):
        return (*real(self)[:3], (0, self.parent.length, 0)) if self.name == "trolley" else real(self)

    _fails_with(nodes.Node, "parent_offset", parent_offset, "trolley")


def a_dropped_object_is_seen():
    box("bucket", crane()[0], "jib")
    real = survey.Contents.__init__

    def without_bucket(self, scene):
        real(self, scene)
        self.objects.remove(scene.objects["bucket"])

    _fails_with(survey.Contents, "__init__", without_bucket, "bucket")
