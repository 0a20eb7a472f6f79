@tool
extends Node3D
## What a machine and a fleet share: their controls, and when they are posed.

## Sent each time the nodes have taken a new pose.
signal posed

# As the extension numbers them.
enum Follower { MESH, FRAME, JOINT }

const Asset := preload("asset.gd")
const Ground := preload("ground.gd")
const Look := preload("look.gd")
const CONTROLS := "controls/"
const STILL_JOINT := "(still)"
const AT_ONCE := 1e9  # seconds, in which any fade ends
const LATE := 1000  # a priority after that of whatever moves the machine
const SUFFIXES := {"deg": ",suffix:°", "m": ",suffix:m", "rad": ",suffix:rad"}

@export_storage var asset: Asset:
	set(value):
		asset = value
		_poser = asset.make_poser() if asset else null
		if asset:
			variant = asset.default_variant
			_restart(_count)

## The physics layers that the rig's ground probes meet, in each physics step of the running game.
@export_flags_3d_physics var ground_mask: int = 0:
	set(value):
		ground_mask = value
		_wake()

## Stands in for physics. It takes a bone's name and the ray's origin and direction in the world, and gives
## what intersect_ray would: a position and perhaps a normal, or an empty dictionary.
var ground_caster: Callable:
	set(value):
		ground_caster = value
		_wake()

## One of the rig's finishes.
var variant: String:
	set(value):
		if value and not asset.variants.has(value):
			push_error("%s has no variant \"%s\"; it has %s" % [name, value, asset.variants.keys()])
			return
		variant = value if value else asset.default_variant
		_is_dressed = false
		_touch()

var _poser: Object  # null without the library
var _count: int = 1
# Machine after machine. The extension writes into these.
var _controls: PackedFloat64Array
var _outputs: PackedFloat64Array
var _opacities: PackedFloat64Array

var _looks: Array[Look] = []
var _look_machines: PackedInt32Array
var _varying_looks: PackedInt32Array
var _drawn_with: PackedFloat64Array  # the outputs and the opacities
var _is_attached: bool = false
var _is_dressed: bool = false
var _is_stale: bool = false


## Poses the nodes now. Otherwise that happens once, before the frame is drawn.
func update() -> void:
	if not (_is_stale and _poser):
		return
	if not _is_attached:
		_is_attached = true
		_poser.fade(_controls, _opacities, AT_ONCE)
		_attach()
	_is_stale = false
	_poser.pose(_controls, _outputs)
	_after_posing()
	posed.emit()


## Sets the controls of the ground probes now. Otherwise that happens late in each physics step.
func probe_ground() -> void:
	if not (_poser and is_inside_tree() and _has_ground()):
		return
	var physics: Ground = null if ground_caster.is_valid() else Ground.new(self, ground_mask)
	var before: PackedFloat64Array = _controls.duplicate()
	for machine: int in _count:
		_probe(machine, physics)
	if _controls != before:
		_touch()


func _init() -> void:
	process_priority = LATE
	process_physics_priority = LATE


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		update()
	elif what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
		_step()


func _get_configuration_warnings() -> PackedStringArray:
	return [asset.fault()] if asset and not _poser else []


func _get_property_list() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	if asset and asset.variants:
		var names: String = ",".join(asset.variants.keys())
		list.append(_property("variant", TYPE_STRING, PROPERTY_HINT_ENUM, names))
	for control: Dictionary in asset.controls if asset else []:
		var step: float = 0.001 if control.type == TYPE_FLOAT else 1.0
		var hint: PropertyHint = PROPERTY_HINT_NONE if control.type == TYPE_BOOL else PROPERTY_HINT_RANGE
		var limits: String = "%s,%s,%s,or_less,or_greater" % [control.min, control.max, step]
		limits += SUFFIXES.get(control.unit, "")
		list.append(_property(CONTROLS + control.property, control.type, hint, limits))
	return list


func _get(property: StringName) -> Variant:
	var index: int = _control_behind(property)
	if index < 0:
		return null
	var control: Dictionary = asset.controls[index]
	return type_convert(_controls[index] if _count else control.default, control.type)


func _set(property: StringName, value: Variant) -> bool:
	var index: int = _control_behind(property)
	if index < 0:
		return false
	for machine: int in _count:
		_set_control(machine, index, value)
	return true


func _property_can_revert(property: StringName) -> bool:
	return property == &"variant" or _control_behind(property) >= 0


func _property_get_revert(property: StringName) -> Variant:
	var index: int = _control_behind(property)
	if index >= 0:
		return type_convert(asset.controls[index].default, asset.controls[index].type)
	if property == &"variant":
		return asset.default_variant
	return null


static func _property(title: String, type: int, hint: PropertyHint, text: String) -> Dictionary:
	return {"name": title, "type": type, "hint": hint, "hint_string": text, "usage": PROPERTY_USAGE_DEFAULT}


func _control_behind(property: StringName) -> int:
	if not (asset and property.begins_with(CONTROLS)):
		return -1
	return asset.find_control(property.substr(CONTROLS.length()))


# Makes the nodes follow the extension.
func _attach() -> void:
	pass


func _after_posing() -> void:
	_draw_looks()


# One that has nothing to do costs nothing.
func _wake() -> void:
	set_physics_process_internal(_has_ground())


func _step() -> void:
	probe_ground()


func _world_of(_machine: int) -> Transform3D:
	return global_transform


# The editor would save what the probes set.
func _has_ground() -> bool:
	return (ground_mask != 0 or ground_caster.is_valid()) and not Engine.is_editor_hint()


# In turn, since a probe may hang on those before it.
func _probe(machine: int, physics: Ground) -> void:
	var to_world: Transform3D = _world_of(machine) * asset.placement
	var told: PackedFloat64Array = [0, 0, 0, 0, 0, 0, 0, 0, 0]
	var probe: int = 0
	while _poser.probe(_controls, machine, probe, told):
		var origin: Vector3 = to_world * Vector3(told[0], told[1], told[2])
		var along: Vector3 = to_world.basis * Vector3(told[3], told[4], told[5])
		var bone: String = asset.bones[int(told[8])].name
		var hit: Dictionary = (
			physics.nearest_hit(origin, along.normalized(), told[6] * along.length(), told[7] != 0)
			if physics
			else ground_caster.call(bone, origin, along.normalized())
		)
		var normal: Vector3 = (to_world.basis.transposed() * hit.get("normal", Vector3.UP)).normalized()
		var point: Vector3 = to_world.affine_inverse() * hit.get("position", origin)
		var frame: Transform3D = Transform3D(normal, Vector3.ZERO, Vector3.ZERO, point)
		if not _poser.set_ground(_controls, machine, probe, hit.has("position"), frame):
			push_error("%s: the ground under \"%s\" is not finite" % [name, bone])
		probe += 1


func _touch() -> void:
	if not _is_stale:
		_is_stale = true
		_update_in_tree.call_deferred()


func _update_in_tree() -> void:
	if is_inside_tree():
		update()


# Machines that are added take the first one's controls.
func _restart(count: int) -> void:
	var width: int = asset.controls.size()
	var defaults: PackedFloat64Array = _controls.slice(0, width)
	if defaults.size() < width:
		defaults = asset.controls.map(func(control: Dictionary) -> float: return control.default)
	while _controls.size() < count * width:
		_controls.append_array(defaults)
	_count = count
	_controls.resize(count * width)
	_outputs.resize(count * asset.outputs.size())
	_opacities.resize(count * asset.parts.size())
	_detach()


func _detach() -> void:
	_looks.clear()
	_look_machines.clear()
	_varying_looks.clear()
	_is_attached = false
	_is_dressed = false
	if _poser and not _poser.start(_count, asset.placement):
		push_error("%s has no memory for %d machines" % [name, _count])
		_poser = null
	_touch()


func _known(index: int, kind: String, wanted: String) -> int:
	if index < 0:
		push_error("%s has no %s \"%s\"" % [name, kind, wanted])
	return index


func _set_named(machine: int, control: StringName, value: float) -> void:
	var index: int = asset.find_control(control)
	if index < 0:
		_known(index, "control", control)
	else:
		_set_control(machine, index, value)


func _set_control(machine: int, index: int, value: float) -> void:
	var at: int = machine * asset.controls.size() + index
	if not is_finite(value):
		push_error("%s: the control \"%s\" must be finite" % [name, asset.controls[index].name])
	elif _controls[at] != value:
		_controls[at] = value
		_touch()


func _get_control(machine: int, control: StringName) -> float:
	var index: int = _known(asset.find_control(control), "control", control)
	return _controls[machine * asset.controls.size() + index] if index >= 0 else NAN


func _get_output(machine: int, output: String) -> float:
	var index: int = _known(asset.outputs.find(output), "output", output)
	update()
	return _outputs[machine * asset.outputs.size() + index] if index >= 0 else NAN


func _get_frame(machine: int, mount: String, is_posed: bool = true) -> Transform3D:
	var found: Dictionary = asset.find_mount(mount)
	if _known(found.size() - 1, "socket or bone", mount) < 0 or not _poser:
		return Transform3D.IDENTITY
	update()
	return _poser.frame(machine, found.bone if is_posed else -1, found.rest)


func _choose_part(machine: int, part: String) -> void:
	if _poser and not _poser.choose(_controls, machine, asset.parts.find(part)):
		push_error("%s has no part \"%s\" in any group" % [name, part])
	_touch()


# Each playhead is a sequence's name and seconds. Unless they loop, they stop at their ends.
func _blend(machine: int, from: Array, to: Array, weight: float, loops: bool) -> void:
	var arguments: Array = [_controls, machine]
	for head: Array in [from, to]:
		var index: int = _known(asset.find_sequence(head[0]), "sequence", head[0])
		if index < 0 or not _poser:
			return
		arguments += [index, head[1] if loops else clampf(head[1], 0, asset.sequences[index].seconds)]
	_poser.callv(&"blend", arguments + [weight, loops])
	_touch()


# A joint for each of the bones, side by side, since the extension gives each its whole pose.
func _add_joints(machine: int, skeleton: Skeleton3D, bones: Array) -> void:
	skeleton.transform = asset.placement
	skeleton.clear_bones()
	skeleton.add_bone(STILL_JOINT)
	for bone: int in bones:
		var rest: Transform3D = asset.bones[bone].rest
		var outer: int = skeleton.add_bone(asset.bones[bone].joint + " (scale)") if _poser.scales() else -1
		var joint: int = skeleton.add_bone(asset.bones[bone].joint)
		skeleton.set_bone_parent(joint, outer)
		skeleton.set_bone_rest(joint if outer < 0 else outer, rest)
		_poser.follow(Follower.JOINT, skeleton.get_instance_id(), joint, machine, bone, rest)


func _skin_of(piece: Dictionary) -> Skin:
	var key: Array = [&"skin", piece.node, piece.get("is_remainder")]
	if not asset.cache.has(key):
		var skin: Skin = Skin.new()
		for joint: Dictionary in piece.joints:
			var bone: Dictionary = asset.bones[joint.bone] if joint.bone >= 0 else {}
			var rest: Transform3D = bone.get("rest", Transform3D.IDENTITY)
			skin.add_named_bind(bone.get("joint", STILL_JOINT), rest.affine_inverse() * joint.bind)
		asset.cache[key] = skin
	return asset.cache[key]


# A skinned piece's node is a child of the skeleton.
func _add_piece(machine: int, piece: Dictionary, mesh: Mesh, node: MeshInstance3D) -> void:
	node.mesh = mesh
	if piece.joints:
		node.skin = _skin_of(piece)
		node.skeleton = ^".."
	else:
		_poser.follow(Follower.MESH, node.get_instance_id(), 0, machine, piece.bone, piece.rest)
	var look: Look = Look.new(asset, piece, node)
	if look.varies():
		_varying_looks.append(_looks.size())
	_looks.append(look)
	_look_machines.append(machine)


func _draw_looks() -> void:
	var state: PackedFloat64Array = _outputs + _opacities
	if _is_dressed and state == _drawn_with:
		return
	_drawn_with = state
	for index: int in _varying_looks if _is_dressed else PackedInt32Array(range(_looks.size())):
		var machine: int = _look_machines[index]
		var part: int = _looks[index].part
		var opacity: float = _opacities[machine * asset.parts.size() + part] if part >= 0 else 1.0
		_looks[index].draw(variant, opacity, _outputs, machine * asset.outputs.size())
	_is_dressed = true
