extends Node3D
## Uses the machines as a game would, and tells what it saw.

const RIGS := "res://some rigs/é/"


func properties(rig: String) -> Dictionary:
	var machine: Node3D = _add(rig)
	var found: Dictionary = {}
	for each: Dictionary in machine.get_property_list():
		if each.name.begins_with("controls/"):
			found[each.name] = [each.hint_string, machine.get(each.name)]
	return found


func keyed(rig: String, property: String, node: String) -> Array:
	var machine: Node3D = _add(rig)
	var clip: Animation = Animation.new()
	clip.add_track(Animation.TYPE_VALUE)
	clip.track_set_path(0, "%s:%s" % [machine.name, property])
	clip.track_insert_key(0, 0.0, 0.0)
	clip.track_insert_key(0, 0.2, 0.75)
	var player: AnimationPlayer = AnimationPlayer.new()
	add_child(player)
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("clip", clip)
	var before: Basis = machine.get_node(node).basis
	player.play("clip")
	await _frames(20)
	var turn: Basis = machine.get_node(node).basis * before.inverse()
	return [machine.get(property), turn.get_rotation_quaternion().get_angle()]


func saved() -> Array:
	var machine: Node3D = _add("outfitted")
	machine.owner = self
	machine.set("controls/lift", 0.25)
	machine.variant = "green"
	var scene: PackedScene = PackedScene.new()
	scene.pack(self)
	var copies: Array = [scene.instantiate().get_child(0), machine.duplicate()]
	copies[0].get_parent().queue_free()
	add_child(copies[1])
	machine.set("controls/lift", 1.0)
	return copies.map(func(each: Node3D) -> Array: return [each.get("controls/lift"), each.variant])


func socket(rig: String, node: String, controls: Dictionary) -> Array:
	var machine: Node3D = _add(rig, controls)
	await _frames(2)
	return _numbers(machine.get_node(node).global_transform)


## The implement's transform and its coupling's, and the carrier's mount, after the carrier has moved.
func hitched(rig: String, mount: String, coupling: String, yaw: float) -> Array:
	var implement: Node3D = _add(rig)
	var tractor: Node3D = _add("maxxum_150")
	implement.hitch(tractor, mount, coupling)
	implement.hitch_swing = Quaternion(Vector3.UP, yaw)
	await _frames(2)
	tractor.transform = Transform3D(Basis(Vector3.UP, 0.5), Vector3(10, 0, 4))
	tractor.set_control(&"rear_hitch_lift_deg", 25)
	await _frames(2)
	var own: Transform3D = implement.get_node(coupling).transform if coupling else Transform3D()
	var frames: Array = [implement.transform, implement.transform * own]
	return (frames + [tractor.transform * tractor.get_frame(mount)]).map(_numbers)


func played(rig: String, sequence: String, control: String) -> Dictionary:
	var machine: Node3D = _add(rig)
	machine.play(sequence)
	await _frames(1)
	var values: Array = []
	while machine.is_playing():
		await _frames(1)
		values.append(machine.get_control(control))
	machine.seek(sequence, 1.0)
	return {"values": values, "after_a_second": machine.get_control(control)}


func outputs(lift: float) -> Dictionary:
	var machine: Node3D = _add("outfitted", {"lift": lift})
	var other: Node3D = _add("outfitted")
	await _frames(2)
	var lamp: BaseMaterial3D = machine.get_node(^"Lamp").get_active_material(0)
	var colour: Color = lamp.emission.srgb_to_linear()
	return {
		"number": machine.get("outputs/Lamp.Emission Strength"),
		"glow": [colour.r, colour.g, colour.b, lamp.emission_energy_multiplier, float(lamp.emission_enabled)],
		"blue": lamp.albedo_color.srgb_to_linear().b,
		"others_glow": other.get_node(^"Lamp").get_active_material(0).emission_energy_multiplier,
	}


func variants() -> Array:
	var machine: Node3D = _add("outfitted")
	var fleet: Node3D = _add("outfitted.fleet")
	var greens: Array = []
	for variant: String in ["green", "mauve", "red"]:
		machine.variant = variant
		fleet.variant = machine.variant
		await _frames(2)
		var materials: Array = [machine.get_node(^"Drum").get_active_material(0)]
		for herd: MultiMeshInstance3D in fleet.find_children("", "MultiMeshInstance3D", true, false):
			if herd.get_meta(&"blender_name") == "Bucket":
				materials.append(herd.multimesh.mesh.surface_get_material(0))
		greens.append(materials.map(func(each: Material) -> bool: return each.albedo_color.g > 0.5))
	return greens


## How opaque each piece is drawn: at first, in the middle of the fade, and after it.
func faded() -> Array:
	var machine: Node3D = _add("outfitted")
	var seen: Array = [_opacities(machine)]
	machine.choose_part("Fork")
	await _frames(16)
	seen.append(_opacities(machine))
	await _frames(30)
	return seen + [_opacities(machine), machine.is_processing_internal()]


## The cart's wheels over a slope of 1 in 10, as one machine and in a fleet, and then by a callback.
func grounded(is_solid: bool) -> Dictionary:
	var slope: StaticBody3D = _collider(StaticBody3D.new(), _slab() if is_solid else _sheet())
	slope.rotation.z = atan(0.1)
	slope.position = -0.05 * slope.basis.y if is_solid else Vector3.ZERO
	var place: Transform3D = Transform3D(Basis(Vector3.UP, PI), Vector3(3, 0, 0))
	var cart: Node3D = _add("cart", {"travel": 0.5})
	var chassis: CharacterBody3D = _collider(CharacterBody3D.new(), _slab())
	chassis.position.y = 0.7
	cart.reparent(chassis)
	cart.global_transform = place
	cart.ground_mask = 1
	await _frames(4)
	var seen: Dictionary = {"machine": _wheels(cart.get_frame, place)}
	cart.ground_caster = func(bone: String, origin: Vector3, _direction: Vector3) -> Dictionary:
		return {} if bone == "Up" else {"position": Vector3(origin.x, 0.4, origin.z)}
	cart.probe_ground()
	seen.callback = _wheels(cart.get_frame, place)
	chassis.free()
	var fleet: Node3D = _add("cart.fleet", {"travel": 0.5})
	fleet.count = 2
	fleet.set_machine_transform(1, place)
	fleet.ground_mask = 1
	await _frames(4)
	seen.fleet = _wheels(func(bone: String) -> Transform3D: return fleet.get_frame(1, bone), Transform3D())
	return seen


func mistakes() -> float:
	var machine: Node3D = _add("outfitted")
	machine.set_control(&"lfit", 1)
	machine.set_control(&"lift", NAN)
	machine.choose_part("Spoon")
	machine.play("dance")
	machine.hitch(_add("maxxum_150"), "nose")
	var fleet: Node3D = _add("outfitted.fleet")
	fleet.set_control(1, &"lift", 1)
	fleet.set_controls(&"lift", [1, 2])
	fleet.count = 0
	await _frames(3)
	return machine.get_control(&"lift")


func without_library(scene: String) -> Array:
	var machine: Node3D = load(scene).instantiate()
	add_child(machine)
	machine.set("controls/lift", 0.5)
	await _frames(2)
	return [machine.get("controls/lift"), machine._get_configuration_warnings()]


func _add(rig: String, controls: Dictionary = {}) -> Node3D:
	var machine: Node3D = load(RIGS + rig + ".tscn").instantiate()
	for control: String in controls:
		machine.set("controls/" + control, controls[control])
	add_child(machine, true)
	return machine


func _collider(body: PhysicsBody3D, shape: Shape3D) -> PhysicsBody3D:
	body.shape_owner_add_shape(body.create_shape_owner(body), shape)
	add_child(body)
	return body


static func _slab() -> Shape3D:
	var slab: BoxShape3D = BoxShape3D.new()
	slab.size = Vector3(50, 0.1, 50)
	return slab


static func _sheet() -> Shape3D:
	var sheet: PlaneMesh = PlaneMesh.new()
	sheet.size = Vector2(50, 50)
	return sheet.create_trimesh_shape()


static func _wheels(frame_of: Callable, place: Transform3D) -> Array:
	return ["Down", "Up"].map(func(bone: String) -> Array: return _numbers(place * frame_of.call(bone)))


func _frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().process_frame


static func _numbers(frame: Transform3D) -> Array:
	var columns: Array = [frame.basis.x, frame.basis.y, frame.basis.z, frame.origin]
	return columns.map(func(column: Vector3) -> Array: return [column.x, column.y, column.z])


# Only a material's own alpha fades on every renderer.
static func _opacities(machine: Node3D) -> Array:
	var opacities: Array = []
	for label: String in ["Bucket", "Fork", "Tine", "Drum"]:
		var node: MeshInstance3D = machine.get_node(label)
		var material: BaseMaterial3D = node.get_active_material(0)
		var blends: bool = material and material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA
		opacities.append((material.albedo_color.a if blends else 1.0) if node.visible else 0.0)
	return opacities
