extends Node3D
## Reads vertices back from what Godot's nodes hold, and uses none of rigc's scripts for it.


## For each pose, what a machine draws.
func of_machine(scene: String, poses: Array) -> Array:
	var machine: Node3D = load(scene).instantiate()
	add_child(machine)
	var answers: Array = []
	for controls: Dictionary in poses:
		for control: String in controls:
			machine.set("controls/" + control, controls[control])
		await get_tree().process_frame
		await get_tree().process_frame
		answers.append(_report(machine, func(_point: Vector3) -> bool: return true, Transform3D()))
	return answers


## The same from the last machines of a fleet that is longer than a block. It leaves out what is hidden.
func of_fleet(scene: String, poses: Array) -> Array:
	var fleet: Node3D = load(scene).instantiate()
	fleet.count = 17 + poses.size()
	add_child(fleet)
	for machine: int in fleet.count:
		fleet.set_machine_transform(machine, Transform3D(Basis.IDENTITY, Vector3(0, 1000, 0)))
	var place: Transform3D = Transform3D(Basis(Vector3.UP, 0.7), Vector3(3, 0, -2))
	var answers: Array = []
	for index: int in poses.size():
		var machine: int = 17 + index
		for control: String in poses[index]:
			fleet.set_control(machine, control, poses[index][control])
		fleet.set_machine_transform(machine, place)
		await get_tree().process_frame
		await get_tree().process_frame
		answers.append(_report(fleet, func(point: Vector3) -> bool: return point.y < 500, place.inverse()))
		fleet.set_machine_transform(machine, Transform3D(Basis.IDENTITY, Vector3(0, 1000, 0)))
	return answers


func _report(root: Node3D, is_wanted: Callable, to_machine: Transform3D) -> Dictionary:
	var meshes: Dictionary = {}
	var hidden: Dictionary = {}
	for node: GeometryInstance3D in root.find_children("", "GeometryInstance3D", true, false):
		var label: String = node.get_meta(&"blender_name")
		var points: PackedVector3Array = []
		if node is MultiMeshInstance3D:
			points = _instances(node, is_wanted)
		elif is_wanted.call(node.global_position):
			points = _skinned(node) if node.skin else node.global_transform * _shaped(node)
			if not node.is_visible_in_tree():
				hidden[label] = true
		if points:
			meshes.get_or_add(label, PackedVector3Array()).append_array(to_machine * points)
	for label: String in meshes:
		meshes[label] = Marshalls.raw_to_base64(meshes[label].to_byte_array())
	return {"meshes": meshes, "hidden": hidden.keys()}


static func _joined(mesh: Mesh, kind: int) -> Variant:
	var all: Variant = mesh.surface_get_arrays(0)[kind]
	for surface: int in range(1, mesh.get_surface_count()):
		all.append_array(mesh.surface_get_arrays(surface)[kind])
	return all


static func _shaped(node: MeshInstance3D) -> PackedVector3Array:
	var base: PackedVector3Array = _joined(node.mesh, Mesh.ARRAY_VERTEX)
	var points: PackedVector3Array = base.duplicate()
	for key: int in node.get_blend_shape_count():
		var shape: PackedVector3Array = []
		for surface: int in node.mesh.get_surface_count():
			shape.append_array(node.mesh.surface_get_blend_shape_arrays(surface)[key][Mesh.ARRAY_VERTEX])
		for at: int in points.size():
			points[at] += node.get_blend_shape_value(key) * (shape[at] - base[at])
	return points


# As the renderer does it: the weights are used as they stand.
static func _skinned(node: MeshInstance3D) -> PackedVector3Array:
	var skeleton: Skeleton3D = node.get_node(node.skeleton)
	var matrices: Array[Transform3D] = []
	for bind: int in node.skin.get_bind_count():
		var joint: int = skeleton.find_bone(node.skin.get_bind_name(bind))
		matrices.append(skeleton.get_bone_global_pose(joint) * node.skin.get_bind_pose(bind))
	var points: PackedVector3Array = _shaped(node)
	var joints: PackedInt32Array = _joined(node.mesh, Mesh.ARRAY_BONES)
	var weights: PackedFloat32Array = _joined(node.mesh, Mesh.ARRAY_WEIGHTS)
	var each: int = 8 if weights.size() > 4 * points.size() else 4
	for vertex: int in points.size():
		var sum: Vector3 = Vector3.ZERO
		for at: int in range(vertex * each, (vertex + 1) * each):
			if weights[at] > 0:
				sum += weights[at] * (matrices[joints[at]] * points[vertex])
		points[vertex] = sum
	return node.global_transform * points


static func _instances(node: MultiMeshInstance3D, is_wanted: Callable) -> PackedVector3Array:
	var own: PackedVector3Array = _joined(node.multimesh.mesh, Mesh.ARRAY_VERTEX)
	var buffer: PackedFloat32Array = node.multimesh.buffer
	var points: PackedVector3Array = []
	for at: int in range(0, buffer.size(), 12):
		var columns: Array[Vector3] = []
		for column: int in range(at, at + 4):
			columns.append(Vector3(buffer[column], buffer[column + 4], buffer[column + 8]))
		var instance: Transform3D = Transform3D(columns[0], columns[1], columns[2], columns[3])
		if instance.basis.get_scale() != Vector3.ZERO and is_wanted.call(instance.origin):
			points.append_array(node.global_transform * instance * own)
	return points
