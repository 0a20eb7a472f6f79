@tool
extends RefCounted
## Cuts an asset up for a fleet. Triangles that follow one bone are drawn for all machines at once. Only the
## rest needs a node for each machine: triangles that bend, shape keys, and materials that outputs change.

const Asset := preload("asset.gd")
const WHOLE_WEIGHT := 0.99997  # Godot keeps a weight in 16 bits
const BENDS := -1

## Both hold pieces as the asset's, each with its mesh.
var rigid: Array[Dictionary] = []
var flexible: Array[Dictionary] = []

var _asset: Asset


func _init(asset: Asset) -> void:
	_asset = asset
	for index: int in asset.pieces.size():
		var piece: Dictionary = asset.pieces[index].merged({"mesh": asset.mesh_of(index)})
		if piece.shape_keys or (not piece.joints and piece.materials.any(asset.is_driven)):
			flexible.append(piece)
		elif piece.joints:
			_cut(piece)
		else:
			rigid.append(piece)
	_asset = null  # which keeps this


func _cut(piece: Dictionary) -> void:
	var shards: Dictionary[int, Dictionary] = {}  # by joint
	var bending: Dictionary[int, bool] = {}  # joints
	for surface: int in piece.materials.size():
		var arrays: Array = piece.mesh.surface_get_arrays(surface)
		var groups: Dictionary = {BENDS: arrays[Mesh.ARRAY_INDEX]}
		if not _asset.is_driven(piece.materials[surface]):
			groups = _triangles_by_joint(arrays)
		for joint: int in groups:
			if not shards.has(joint):
				shards[joint] = piece.merged({"mesh": ArrayMesh.new(), "materials": []}, true)
			var part: Array = _selection(arrays, groups[joint], joint == BENDS)
			for at: int in part[Mesh.ARRAY_BONES].size() if joint == BENDS else 0:
				if part[Mesh.ARRAY_WEIGHTS][at] > 0:
					bending[part[Mesh.ARRAY_BONES][at]] = true
			_add_surface(shards[joint], part, piece, surface)
	for joint: int in shards:
		if joint == BENDS:
			_asset.mend_weights(shards[joint].mesh)
			flexible.append(shards[joint].merged(_remainder(piece, bending), true))
		else:
			var tie: Dictionary = piece.joints[joint]
			rigid.append(shards[joint].merged({"bone": tie.bone, "rest": tie.bind, "joints": []}, true))


# Joints that no longer weigh anything need no posing.
static func _remainder(piece: Dictionary, bending: Dictionary[int, bool]) -> Dictionary:
	var joints: Array = []
	for joint: int in piece.joints.size():
		joints.append(piece.joints[joint] if bending.has(joint) else {"bone": -1, "bind": Transform3D()})
	return {"joints": joints, "is_remainder": true}


static func _add_surface(shard: Dictionary, arrays: Array, piece: Dictionary, surface: int) -> void:
	var mesh: ArrayMesh = shard.mesh
	var flags: int = piece.mesh.surface_get_format(surface) & Mesh.ARRAY_FLAG_USE_8_BONE_WEIGHTS
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, flags)
	mesh.surface_set_material(mesh.get_surface_count() - 1, piece.mesh.surface_get_material(surface))
	shard.materials.append(piece.materials[surface])


static func _triangles_by_joint(arrays: Array) -> Dictionary:
	var joints: PackedInt32Array = arrays[Mesh.ARRAY_BONES]
	var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS]
	var corners: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
	var owners: PackedInt32Array = []
	owners.resize(arrays[Mesh.ARRAY_VERTEX].size())
	owners.fill(BENDS)
	for at: int in weights.size():
		if weights[at] >= WHOLE_WEIGHT:
			@warning_ignore("integer_division")
			owners[at * owners.size() / weights.size()] = joints[at]
	var groups: Dictionary = {}
	for at: int in range(0, corners.size(), 3):
		var joint: int = owners[corners[at]]
		if joint != owners[corners[at + 1]] or joint != owners[corners[at + 2]]:
			joint = BENDS
		groups.get_or_add(joint, PackedInt32Array()).append_array(corners.slice(at, at + 3))
	return groups


# Those triangles, with only their own vertices.
static func _selection(arrays: Array, corners: PackedInt32Array, keeps_weights: bool) -> Array:
	var places: Dictionary[int, int] = {}
	var indices: PackedInt32Array = []
	for corner: int in corners:
		indices.append(places.get_or_add(corner, places.size()))
	var part: Array = []
	part.resize(Mesh.ARRAY_MAX)
	part[Mesh.ARRAY_INDEX] = indices
	var kinds: Array[int] = [Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL, Mesh.ARRAY_TANGENT, Mesh.ARRAY_COLOR]
	kinds.append_array([Mesh.ARRAY_TEX_UV, Mesh.ARRAY_TEX_UV2])
	kinds.append_array([Mesh.ARRAY_BONES, Mesh.ARRAY_WEIGHTS] if keeps_weights else [])
	for kind: int in kinds.filter(func(each: int) -> bool: return arrays[each] != null):
		@warning_ignore("integer_division")
		var width: int = arrays[kind].size() / arrays[Mesh.ARRAY_VERTEX].size()
		part[kind] = arrays[kind].slice(0, 0)
		for vertex: int in places:
			part[kind].append_array(arrays[kind].slice(vertex * width, (vertex + 1) * width))
	return part
