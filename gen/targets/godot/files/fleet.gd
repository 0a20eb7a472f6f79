@tool
extends "rigged.gd"
## Many machines of one rig, posed together and drawn as MultiMeshes. A property controls/<name> sets that
## control on all of them. They share one variant, and their parts change without a fade.

const Shards := preload("shards.gd")

## New machines stand at the origin, with the first one's controls.
@export_range(0, 10000, 1, "or_greater") var count: int = 1:
	set(value):
		count = maxi(value, 0)
		_places.resize(count)
		if asset:
			_restart(count)

var _places: Array[Transform3D] = [Transform3D.IDENTITY]
var _holder: Node3D  # of all that is drawn
var _machine_nodes: Array[Node3D] = []  # only if the asset has flexible pieces
var _herds: Array[Herd] = []
var _all_shown: PackedFloat64Array


## The pieces that share one mesh, of all machines.
class Herd:
	var pieces: Array[Dictionary] = []
	var node: MultiMeshInstance3D = MultiMeshInstance3D.new()
	var buffer: PackedFloat32Array


## In this node's space.
func set_machine_transform(machine: int, place: Transform3D) -> void:
	if _has(machine):
		_places[machine] = place
		if _is_attached:
			_place(machine)
		_touch()


func get_machine_transform(machine: int) -> Transform3D:
	return _places[machine] if _has(machine) else Transform3D.IDENTITY


func set_control(machine: int, control: StringName, value: float) -> void:
	if _has(machine):
		_set_named(machine, control, value)


## One value for each machine. This is the fast way.
func set_controls(control: StringName, values: PackedFloat64Array) -> void:
	var index: int = _known(asset.find_control(control), "control", control)
	if index < 0 or not _poser:
		return
	if values.size() != count or not _poser.spread(_controls, index, values):
		push_error("%s needs %d finite values for the control \"%s\"" % [name, count, control])
	_touch()


func get_control(machine: int, control: StringName) -> float:
	return _get_control(machine, control) if _has(machine) else NAN


func get_output(machine: int, output: String) -> float:
	return _get_output(machine, output) if _has(machine) else NAN


## The frame of a socket, a rider or a bone, in this node's space.
func get_frame(machine: int, mount: String) -> Transform3D:
	return _places[machine] * _get_frame(machine, mount) if _has(machine) else Transform3D.IDENTITY


func choose_part(machine: int, part: String) -> void:
	if _has(machine):
		_choose_part(machine, part)


## Sets the controls that the sequence keys.
func seek(machine: int, sequence: String, seconds: float, loops: bool = false) -> void:
	if _has(machine):
		_blend(machine, [sequence, seconds], [sequence, seconds], 0.0, loops)


func _has(machine: int) -> bool:
	if machine < 0 or machine >= count:
		push_error("%s has no machine %d; its count is %d" % [name, machine, count])
	return machine >= 0 and machine < count


func _world_of(machine: int) -> Transform3D:
	return global_transform * _places[machine]


func _place(machine: int) -> void:
	_poser.place(machine, _places[machine])
	if _machine_nodes:
		_machine_nodes[machine].transform = _places[machine]


# The nodes go first, since the renderer reads their materials as they do.
func _detach() -> void:
	if _holder:
		_holder.free()
	_holder = null
	_machine_nodes.clear()
	super()


func _attach() -> void:
	_holder = Node3D.new()
	_all_shown.resize(count)
	_all_shown.fill(1)
	if not asset.cache.has(&"shards"):
		asset.cache[&"shards"] = Shards.new(asset)
	var shards: Shards = asset.cache[&"shards"]
	_add_herds(shards.rigid)
	var bones: Dictionary[int, bool] = {}
	for piece: Dictionary in shards.flexible:
		for joint: Dictionary in piece.joints:
			bones[joint.bone] = true
	bones.erase(-1)
	for machine: int in count:
		if shards.flexible:
			_add_machine_node(machine, shards.flexible, bones.keys())
		_place(machine)
	add_child(_holder, false, INTERNAL_MODE_BACK)


func _add_machine_node(machine: int, pieces: Array[Dictionary], bones: Array) -> void:
	var root: Node3D = Node3D.new()
	var skeleton: Skeleton3D = Skeleton3D.new()
	root.add_child(skeleton)
	_add_joints(machine, skeleton, bones)
	for piece: Dictionary in pieces:
		var node: MeshInstance3D = MeshInstance3D.new()
		node.set_meta(&"blender_name", piece.name)
		(skeleton if piece.joints else root).add_child(node)
		_add_piece(machine, piece, piece.mesh, node)
	_holder.add_child(root)
	_machine_nodes.append(root)


# Godot turns a mesh's faces inside out for a mirrored node, but not for a mirrored instance.
func _add_herds(pieces: Array[Dictionary]) -> void:
	var herds: Dictionary[Array, Herd] = {}
	for piece: Dictionary in pieces:
		var is_mirrored: bool = (asset.placement * piece.rest).basis.determinant() < 0
		var key: Array = [piece.mesh, is_mirrored, piece.name]
		if not herds.has(key):
			herds[key] = Herd.new()
			herds[key].node.basis = Basis.from_scale(Vector3(-1 if is_mirrored else 1, 1, 1))
			herds[key].node.set_meta(&"blender_name", piece.name)
		herds[key].pieces.append(piece)
	_herds.assign(herds.values())
	for herd: Herd in _herds:
		herd.node.multimesh = MultiMesh.new()
		herd.node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		herd.node.multimesh.instance_count = count * herd.pieces.size()
		herd.buffer.resize(12 * count * herd.pieces.size())
		_holder.add_child(herd.node)


func _after_posing() -> void:
	_poser.fade(_controls, _opacities, AT_ONCE)
	var shown: Dictionary[Array, PackedFloat64Array] = {[-1, []]: _all_shown}
	for herd: Herd in _herds if count else []:
		if not _is_dressed:
			herd.node.multimesh.mesh = _in_variant(herd.pieces[0])
		for index: int in herd.pieces.size():
			var piece: Dictionary = herd.pieces[index]
			var key: Array = [piece.part, piece.hidden_by]
			if not shown.has(key):
				shown[key] = _shown(piece.part, piece.hidden_by)
			_poser.fill(herd.buffer, index * count, piece.bone, piece.rest, shown[key], herd.node.basis.x.x)
		herd.node.multimesh.buffer = herd.buffer
	_draw_looks()


# For each machine, 0 if such a piece is hidden.
func _shown(part: int, hidden_by: Array) -> PackedFloat64Array:
	var shown: PackedFloat64Array = _all_shown.duplicate()
	var width: int = asset.parts.size()
	for machine: int in count if part >= 0 else 0:
		shown[machine] = _opacities[machine * width + part]
	width = asset.outputs.size()
	for output: int in hidden_by:
		for machine: int in count:
			if _outputs[machine * width + output] != 0:
				shown[machine] = 0
	return shown


# A MultiMesh has no materials but its mesh's.
func _in_variant(piece: Dictionary) -> Mesh:
	var mesh: Mesh = piece.mesh
	for surface: int in piece.materials.size():
		var index: int = asset.material_in(variant, piece.materials[surface])
		if index != piece.materials[surface]:
			mesh = mesh.duplicate() if mesh == piece.mesh else mesh
			mesh.surface_set_material(surface, asset.material_of(index))
	return mesh
