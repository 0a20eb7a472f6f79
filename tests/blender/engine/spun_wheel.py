"""Saves a wheel that a control turns through a gear. Usage: blender -b --python spun_wheel.py -- FILE"""

import sys

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.mesh.primitive_cylinder_add()
wheel = bpy.context.object
wheel["spin_deg"] = 0.0

# Unlike driver_add, this gives the two keys of the interface's drivers in every version.
driver = wheel.animation_data_create().drivers.new("rotation_euler", index=2).driver
driver.type, driver.expression = "SCRIPTED", "radians(3*v)"
variable = driver.variables.new()
variable.name = "v"
variable.targets[0].id, variable.targets[0].data_path = wheel, '["spin_deg"]'
bpy.ops.wm.save_as_mainfile(filepath=sys.argv[-1])
