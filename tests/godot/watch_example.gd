extends SceneTree
## Runs the example's scene, and prints where its machines are at first and after three seconds.


func _initialize() -> void:
	var farm: Node3D = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(farm)
	var seen: Array = []
	for frames: int in [2, 180]:
		for _frame: int in frames:
			await process_frame
		var places: Array = [farm.get_node(^"Tractor").position, farm.get_node(^"Sprayer").position]
		seen.append(places.map(func(place: Vector3) -> Array: return [place.x, place.y, place.z]))
	print("SEEN ", JSON.stringify(seen))
	quit()
