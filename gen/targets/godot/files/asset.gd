@tool
extends Resource
## What rigc knows of one rig and its mesh. All of its machines share it. An index of -1 means none.

## The extension's class, whose name holds a hash of the rig's code.
@export var native_class: StringName
## Only a store of meshes and materials. Its node "piece<i>" has those of pieces[i].
@export var model: PackedScene
## From rig space to a machine's own.
@export var placement: Transform3D
## Each has name, property, type, min, max, default and unit.
@export var controls: Array
@export var outputs: PackedStringArray
## Each has name, joint (its name in a skeleton) and rest.
@export var bones: Array
## Each has name, bone, rest and node, which is empty for a rider.
@export var sockets: Array
## Each has node, bone, rest, joints (bone, bind), part, hidden_by, shape_keys (output, weight) and materials.
@export var pieces: Array
## Each has node and surface, where the model shows it, and the values and outputs that look.gd takes.
@export var materials: Array
## For each variant's name, the material that is drawn in place of each.
@export var variants: Dictionary
@export var default_variant: String
## Each has name and seconds.
@export var sequences: Array
@export var parts: PackedStringArray

## What the scripts have worked out from the above, by any key of theirs.
var cache: Dictionary = {}

var _meshes: Dictionary[int, Mesh] = {}
var _control_indices: Dictionary[StringName, int] = {}
var _has_complained: bool = false


## Why the rig cannot be posed, or an empty string.
func fault() -> String:
	if ClassDB.class_exists(native_class):
		return ""
	return (
		(
			"The rig's library in %s is missing, was not built for %s on %s, or has changed since Godot"
			+ " loaded it. Run `rigc build --for godot` on this system, and reload the project."
		)
		% [resource_path.get_base_dir(), OS.get_name(), Engine.get_architecture_name()]
	)


## An object of the extension's class, or null after an error.
func make_poser() -> Object:
	if ClassDB.class_exists(native_class):
		return ClassDB.instantiate(native_class)
	if not _has_complained:
		push_error(fault())
	_has_complained = true
	return null


## By its name or its property's.
func find_control(control: StringName) -> int:
	if _control_indices.is_empty():
		for key: String in ["property", "name"]:
			for index: int in controls.size():
				_control_indices[StringName(controls[index][key])] = index
	return _control_indices.get(control, -1)


func find_sequence(sequence: String) -> int:
	return sequences.find_custom(func(each: Dictionary) -> bool: return each.name == sequence)


## The socket or rider of this name or, failing that, the bone: its bone and rest. Empty if there is none.
func find_mount(mount: String) -> Dictionary:
	if not cache.has(&"mounts"):
		var mounts: Dictionary = {}
		for each: Dictionary in bones + sockets:
			mounts[each.name] = each
		cache[&"mounts"] = mounts
	return cache[&"mounts"].get(mount, {})


func mesh_of(node: int) -> Mesh:
	if _meshes.is_empty():
		var store: Node = model.instantiate()
		for each: MeshInstance3D in store.find_children("piece*", "MeshInstance3D"):
			_meshes[each.name.trim_prefix("piece").to_int()] = each.mesh
		store.free()
		for index: int in pieces.size():
			if pieces[index].joints:
				mend_weights(_meshes[index])
	return _meshes.get(node)


## Godot rounds a vertex's weights down to 16 bits, and what they then lack of 1 would pull the vertex toward
## the origin, by up to 0.05 mm a metre.
func mend_weights(mesh: ArrayMesh) -> void:
	var surfaces: Array = mesh.get(&"_surfaces")
	var mender: Object = make_poser()
	var is_mended: bool = false
	for surface: Dictionary in surfaces:
		var data: PackedByteArray = surface.get("skin_data", PackedByteArray())
		var each: int = 8 if surface.format & Mesh.ARRAY_FLAG_USE_8_BONE_WEIGHTS else 4
		if data and mender.mend_weights(data, surface.vertex_count, each):
			surface.skin_data = data
			is_mended = true
	if is_mended:
		mesh.set(&"_surfaces", surfaces)


func material_of(index: int) -> Material:
	return mesh_of(materials[index].node).surface_get_material(materials[index].surface)


## The material that a variant draws in place of this one.
func material_in(variant: String, index: int) -> int:
	return variants[variant][index] if index >= 0 and variants.has(variant) else index


## Whether outputs change this material, or one that a variant draws in its place.
func is_driven(index: int) -> bool:
	for variant: String in [""] + variants.keys():
		if index >= 0 and materials[material_in(variant, index)].outputs.max() >= 0:
			return true
	return false
