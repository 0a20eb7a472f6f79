# Lists the imported parts.glb in joints.json: nodes and bones alike, and each cube's highest corner.
extends SceneTree

var joints: Array[Dictionary] = []


func add(joint_name: String, parent: int, local: Transform3D) -> int:
	var q := local.basis.get_rotation_quaternion()
	var t := local.origin
	var s := local.basis.get_scale()
	var numbers := [q.x, q.y, q.z, q.w, t.x, t.y, t.z, s.x, s.y, s.z]
	joints.append({"name": joint_name, "parent": parent, "local": numbers})
	return joints.size() - 1


func visit(node: Node3D, parent: int) -> void:
	var own := parent if node is BoneAttachment3D else add(node.name, parent, node.transform)
	if node is MeshInstance3D:
		joints[own]["corner"] = (node as MeshInstance3D).get_aabb().end.x
	var skeleton := node as Skeleton3D
	for bone in skeleton.get_bone_count() if skeleton else 0:
		var above := own + 1 + skeleton.get_bone_parent(bone)
		add(skeleton.get_bone_name(bone), above, skeleton.get_bone_rest(bone))
	for child: Node3D in node.get_children():
		var holder := child as BoneAttachment3D
		visit(child, own + 1 + skeleton.find_bone(holder.bone_name) if holder else own)


func _init() -> void:
	var scene := (load("res://parts.glb") as PackedScene).instantiate()
	for child: Node3D in scene.get_children():
		visit(child, -1)
	FileAccess.open("res://joints.json", FileAccess.WRITE).store_string(JSON.stringify(joints))
	scene.free()
	quit()
