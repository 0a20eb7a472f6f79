@tool
extends "rigged.gd"
## One machine. Each control is a property, controls/<name>, and each output can be read as outputs/<name>.

signal sequence_finished(sequence: String)

const OUTPUTS := "outputs/"

@export_group("Hitch", "hitch_")
## The machine that carries this one.
@export var hitch_carrier: Node3D:
	set(value):
		if is_instance_valid(hitch_carrier) and hitch_carrier.has_signal(&"posed"):
			hitch_carrier.posed.disconnect(follow_carrier)
		hitch_carrier = value
		if value and value.has_signal(&"posed"):
			value.posed.connect(follow_carrier)
		_wake()
## A socket or a bone of the carrier.
@export var hitch_mount: String
## One of this machine's, which is laid on the mount. If empty, its origin goes there.
@export var hitch_coupling: String
## Its turn about the mount, in the carrier's axes, so that a turn about Y is a yaw.
@export var hitch_swing: Quaternion

var _sequence: String
var _duration: float
var _seconds: float
var _speed: float
var _loops: bool
var _is_fading: bool = false
var _is_following: bool = false
var _reported_fault: String


func set_control(control: StringName, value: float) -> void:
	_set_named(0, control, value)


func get_control(control: StringName) -> float:
	return _get_control(0, control)


func get_output(output: String) -> float:
	return _get_output(0, output)


## The frame of a socket, a rider or a bone, in this node's space.
func get_frame(mount: String) -> Transform3D:
	return _get_frame(0, mount)


## Fades this part in, and the rest of its group out.
func choose_part(part: String) -> void:
	_choose_part(0, part)


func get_part_opacity(part: String) -> float:
	update()
	return _opacities[asset.parts.find(part)] if _known(asset.parts.find(part), "part", part) >= 0 else NAN


## A negative speed plays it backward from its end.
func play(sequence: String, speed: float = 1.0, loops: bool = false) -> void:
	var index: int = _known(asset.find_sequence(sequence), "sequence", sequence)
	if index < 0:
		return
	_sequence = sequence
	_duration = asset.sequences[index].seconds
	_seconds = _duration if speed < 0 else 0.0
	_speed = speed
	_loops = loops
	seek(sequence, _seconds, loops)
	_wake()


func stop() -> void:
	_sequence = ""


func is_playing() -> bool:
	return not _sequence.is_empty()


## Sets the controls that the sequence keys.
func seek(sequence: String, seconds: float, loops: bool = false) -> void:
	_blend(0, [sequence, seconds], [sequence, seconds], 0.0, loops)


## The weight runs from 0, all `from`, to 1, all `to`.
func blend(
	from: String, from_seconds: float, to: String, to_seconds: float, weight: float, loops: bool = false
) -> void:
	_blend(0, [from, from_seconds], [to, to_seconds], weight, loops)


## From now on it follows the carrier. A null carrier lets go of it.
func hitch(carrier: Node3D, mount: String = "", coupling: String = "") -> void:
	hitch_mount = mount
	hitch_coupling = coupling
	hitch_carrier = carrier
	follow_carrier()


## Takes its place on the carrier now. Otherwise that happens late in each frame and each physics step.
func follow_carrier() -> void:
	if _is_following or not _is_hitched():
		return
	_is_following = true
	hitch_carrier.follow_carrier()
	_is_following = false
	var own: Transform3D = get_frame(hitch_coupling) if hitch_coupling else Transform3D.IDENTITY
	var rest: Basis = hitch_carrier._get_frame(0, hitch_mount, false).basis
	var mount: Transform3D = hitch_carrier.global_transform * hitch_carrier.get_frame(hitch_mount)
	# First as it would stand on the carrier at rest, then swung, and then carried along by the mount.
	var turn: Basis = rest * own.basis.inverse() if hitch_coupling else Basis.IDENTITY
	turn = mount.basis.orthonormalized() * rest.inverse() * Basis(hitch_swing.normalized()) * turn
	turn *= Basis.from_scale(global_basis.get_scale().snappedf(1e-5))
	global_transform = Transform3D(turn, mount.origin - turn * own.origin)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_INTERNAL_PROCESS:
			_advance(get_process_delta_time())
			follow_carrier()
			_wake()
		NOTIFICATION_EDITOR_PRE_SAVE:
			for look: Look in _looks:
				look.undress()
		NOTIFICATION_EDITOR_POST_SAVE:
			_detach()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = super()
	if is_instance_valid(hitch_carrier) and _hitch_fault():
		warnings.append(_hitch_fault())
	return warnings


func _get_property_list() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	for output: String in asset.outputs if asset else PackedStringArray():
		var usage: int = PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_READ_ONLY
		list.append({"name": OUTPUTS + output, "type": TYPE_FLOAT, "usage": usage})
	return list


func _get(property: StringName) -> Variant:
	if asset and property.begins_with(OUTPUTS) and asset.outputs.has(property.substr(OUTPUTS.length())):
		return get_output(property.substr(OUTPUTS.length()))
	return null


func _attach() -> void:
	var skeleton: Skeleton3D = get_node_or_null(^"Skeleton")
	if skeleton:
		_add_joints(0, skeleton, range(asset.bones.size()))
	for index: int in asset.pieces.size():
		var node: MeshInstance3D = get_node_or_null(asset.pieces[index].node)
		if node:
			_add_piece(0, asset.pieces[index], asset.mesh_of(index), node)
	for socket: Dictionary in asset.sockets:
		var node: Node3D = get_node_or_null(socket.node) if socket.node else null
		if node:
			_poser.follow(Follower.FRAME, node.get_instance_id(), 0, 0, socket.bone, socket.rest)


func _after_posing() -> void:
	_is_fading = _poser.fade(_controls, _opacities.duplicate(), AT_ONCE)
	_draw_looks()
	_wake()


func _wake() -> void:
	var is_hitched: bool = is_instance_valid(hitch_carrier)
	set_process_internal(is_hitched or _is_fading or is_playing())
	set_physics_process_internal(is_hitched or _has_ground())


func _step() -> void:
	follow_carrier()
	probe_ground()


func _advance(seconds: float) -> void:
	if is_playing():
		var sequence: String = _sequence
		_seconds += _speed * seconds
		seek(sequence, _seconds, _loops)
		if not _loops and (_seconds <= 0 if _speed < 0 else _seconds >= _duration):
			stop()
			sequence_finished.emit(sequence)
	if _is_fading and seconds > 0:
		_is_fading = _poser.fade(_controls, _opacities, seconds)
		if _is_fading:
			_draw_looks()


func _hitch_fault() -> String:
	if not hitch_carrier.has_method(&"follow_carrier"):
		return "Its carrier, %s, is no machine that rigc built." % hitch_carrier.name
	if not hitch_carrier.asset.find_mount(hitch_mount):
		return "Its carrier, %s, has no socket or bone \"%s\"." % [hitch_carrier.name, hitch_mount]
	if hitch_coupling and not asset.find_mount(hitch_coupling):
		return "It has no socket or bone \"%s\" to be hitched by." % hitch_coupling
	return ""


func _is_hitched() -> bool:
	if not (is_instance_valid(hitch_carrier) and is_inside_tree() and hitch_carrier.is_inside_tree()):
		return false
	var fault: String = _hitch_fault()
	if fault != _reported_fault:
		_reported_fault = fault
		update_configuration_warnings()
		if fault and not Engine.is_editor_hint():
			push_error("%s cannot be hitched. %s" % [name, fault])
	return fault.is_empty()
