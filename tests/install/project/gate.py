"""Models a gate whose leaf, 2 m long, swings about Z."""

import sys

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
rig = bpy.data.objects.new("gate", bpy.data.armatures.new("gate"))
bpy.context.scene.collection.objects.link(rig)
bpy.context.view_layer.objects.active = rig
bpy.ops.object.mode_set(mode="EDIT")
rig.data.edit_bones.new("leaf").tail = (0, 2, 0)
bpy.ops.object.mode_set(mode="OBJECT")

rig["open_deg"] = 0.0
rig.id_properties_ui("open_deg").update(min=0.0, max=90.0)
rig.pose.bones["leaf"].rotation_mode = "XYZ"
driver = rig.pose.bones["leaf"].driver_add("rotation_euler", 2).driver
driver.expression = "radians(v)"
variable = driver.variables.new()
variable.name = "v"
variable.targets[0].id = rig
variable.targets[0].data_path = '["open_deg"]'
bpy.ops.wm.save_as_mainfile(filepath=sys.argv[-1])
