extends SceneTree
## Prints where the leaf's tip is, in Blender's x and y.


func _initialize() -> void:
	var gate: Node3D = load("res://rigs/gate.tscn").instantiate()
	gate.set_control(&"open_deg", 30)
	var tip: Vector3 = gate.get_frame("leaf") * Vector3(0, 0, -2)
	print("%.3f %.3f" % [tip.x, -tip.z])
	gate.free()
	quit()
