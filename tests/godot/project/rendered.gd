extends Node3D
## Looks at what a real renderer draws.


## The renderer, and the blue that shows through the red bucket: before, during and after its fade.
func fading(scene: String) -> Array:
	var machine: Node3D = load(scene).instantiate()
	add_child(machine)
	var bucket: MeshInstance3D = machine.get_node(^"Bucket")
	bucket.layers = 2
	var camera: Camera3D = Camera3D.new()
	camera.cull_mask = bucket.layers
	camera.position = bucket.global_transform * bucket.get_aabb().get_center() + Vector3.BACK
	add_child(camera)
	RenderingServer.set_default_clear_color(Color.BLUE)
	var blues: Array = [await _blue_after(2)]
	machine.choose_part("Fork")
	blues.append_array([await _blue_after(24), await _blue_after(12)])
	return [RenderingServer.get_current_rendering_method(), blues]


func _blue_after(frames: int) -> float:
	for _frame: int in frames:
		await RenderingServer.frame_post_draw
	var image: Image = get_viewport().get_texture().get_image()
	return image.get_pixelv(Vector2(image.get_size()) / 2).b
