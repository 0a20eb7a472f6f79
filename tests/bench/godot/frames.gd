extends SceneTree
## Times the frames of three herds of tractors, which take turns. All make the motion that bake.py bakes, each
## machine at a phase of its own.

const COUNT: int = 1000
const ROUNDS: int = 7
const FRAMES: int = 6  # a round
const SECONDS: float = 2.0  # a cycle
const DRIVING: Array[String] = ["steering", "axle", "wheel_spin", "rear_hitch", "pto"]
const CHECKED_BONE: String = "lift_L_rod"
const TOLERANCE: float = 0.002  # metres, since the importer thins a clip's keys

var _players: Array[AnimationPlayer] = []
var _machines: Array[Node3D] = []
var _fleet: Node3D = load("res://maxxum_150.fleet.tscn").instantiate()
var _ranges: Dictionary[StringName, Vector2] = {}


func _initialize() -> void:
	await process_frame
	_populate()
	if not _agree():
		printerr("The baked clip, the nodes and the fleet differ.")
		quit(1)
		return
	var cases: Dictionary[String, Callable] = {"baked clip": _play, "nodes": _set_nodes, "fleet": _set_fleet}
	var best: Dictionary[String, float] = {}
	for _round: int in ROUNDS:
		for title: String in cases:
			best[title] = minf(best.get(title, INF), await _milliseconds(cases[title]))
	print("\n%d of maxxum_150 in Godot %s, headless" % [COUNT, Engine.get_version_info().string])
	for title: String in cases:
		var ratio: float = best["baked clip"] / best[title]
		print("  %-20s %.2f ms a frame: %.2f times the baked clip's speed" % [title, best[title], ratio])
	quit()


func _populate() -> void:
	var baked: PackedScene = load("res://baked.glb")
	var machine: PackedScene = load("res://maxxum_150.tscn")
	for index: int in COUNT:
		var copy: Node3D = baked.instantiate()
		root.add_child(copy)
		var player: AnimationPlayer = copy.get_node(^"AnimationPlayer")
		var clip: String = player.get_animation_list()[0]
		player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
		player.play(clip)
		player.seek(SECONDS * index / COUNT, true)
		_players.append(player)
		_machines.append(machine.instantiate())
		root.add_child(_machines[index])
	_fleet.count = COUNT
	root.add_child(_fleet)
	for control: Dictionary in _fleet.asset.controls:
		if DRIVING.any(control.name.begins_with):
			_ranges[control.name] = Vector2(control.min, control.max)


func _agree() -> bool:
	_set_nodes(0)
	_set_fleet(0)
	for index: int in range(0, COUNT, 37):
		var skeleton: Skeleton3D = _players[index].get_parent().find_children("", "Skeleton3D")[0]
		var pose: Transform3D = skeleton.get_bone_global_pose(skeleton.find_bone(CHECKED_BONE))
		var place: Vector3 = skeleton.global_transform * pose.origin
		var frames: Array = [_machines[index].get_frame(CHECKED_BONE), _fleet.get_frame(index, CHECKED_BONE)]
		for own: Transform3D in frames:
			if own.origin.distance_to(place) > TOLERANCE:
				return false
	return true


# Whole frames, after one to warm up.
func _milliseconds(move: Callable) -> float:
	for player: AnimationPlayer in _players:
		player.active = move == _play
	var start: int
	for frame: int in FRAMES + 1:
		move.call(frame / 60.0)
		await process_frame
		start = start if frame else Time.get_ticks_usec()
	return (Time.get_ticks_usec() - start) / 1000.0 / FRAMES


# The players move themselves.
func _play(_seconds: float) -> void:
	pass


func _set_nodes(seconds: float) -> void:
	for control: StringName in _ranges:
		var values: PackedFloat64Array = _values(_ranges[control], seconds)
		for index: int in COUNT:
			_machines[index].set_control(control, values[index])


func _set_fleet(seconds: float) -> void:
	for control: StringName in _ranges:
		_fleet.set_controls(control, _values(_ranges[control], seconds))


static func _values(limits: Vector2, seconds: float) -> PackedFloat64Array:
	var values: PackedFloat64Array = []
	values.resize(COUNT)
	for index: int in COUNT:
		var phase: float = seconds / SECONDS + float(index) / COUNT
		values[index] = lerpf(limits.x, limits.y, 0.5 + 0.5 * sin(TAU * phase))
	return values
