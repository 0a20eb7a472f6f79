extends MultiMeshInstance3D
## Plants rings of seedlings, and leaves the tractor's tracks bare.

const ROW: float = 0.6  # metres, as are the next two
const GAP: float = 0.3
const TRACKS: Array[float] = [23.1, 24.9]


func _ready() -> void:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 1
	var plants: Array[Transform3D] = []
	for row: int in range(12, 62):
		var radius: float = (row + 0.5) * ROW
		if TRACKS.any(func(track: float) -> bool: return absf(track - radius) < ROW / 2):
			continue
		var count: int = roundi(TAU * radius / GAP)
		for plant: int in count:
			var turn: Basis = Basis(Vector3.UP, TAU * (plant + random.randf() / 2) / count)
			var size: Vector3 = Vector3(1.5, 1, 1) * random.randf_range(0.6, 1.2)
			plants.append(Transform3D(turn * Basis.from_scale(size), radius * turn.z))
	multimesh.instance_count = plants.size()
	for index: int in plants.size():
		multimesh.set_instance_transform(index, plants[index])
