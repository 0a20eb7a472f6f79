@tool
extends EditorPlugin
## In the editor: moves a control of the machine in yard.tscn, saves that scene, and tells what it saw.


func _ready() -> void:
	await _frames(30)
	EditorInterface.open_scene_from_path("res://yard.tscn")
	await _frames(10)
	var machine: Node3D = EditorInterface.get_edited_scene_root().get_child(0)
	var bucket: MeshInstance3D = machine.get_node(^"Bucket")
	var before: Basis = bucket.basis
	machine.set("controls/lift", 0.5)
	await _frames(2)
	EditorInterface.save_scene_as("res://yard.tscn", false)
	await _frames(2)
	var turn: float = (bucket.basis * before.inverse()).get_rotation_quaternion().get_angle()
	print("SEEN ", JSON.stringify([turn, bucket.mesh != null, machine._get_configuration_warnings()]))
	get_tree().quit()


func _frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().process_frame
