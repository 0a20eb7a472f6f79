@tool
extends RefCounted
## Casts a ground probe into Godot's physics.

const FARTHEST: float = 1000.0  # metres, for a probe without a limit
const STEP: float = 0.002  # metres; more than rounding moves a hit at that distance
const MOST_FACES: int = 32

var _machine: Node3D
var _space: PhysicsDirectSpaceState3D
var _query: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.new()


func _init(machine: Node3D, mask: int) -> void:
	_machine = machine
	_space = machine.get_world_3d().direct_space_state
	_query.collision_mask = mask


## As intersect_ray gives it. The direction is of unit length.
func nearest_hit(origin: Vector3, direction: Vector3, reach: float, looks_behind: bool) -> Dictionary:
	var ahead: Dictionary = _first_face(origin, direction, minf(reach, FARTHEST))
	if not looks_behind:
		return ahead
	var limit: float = origin.distance_to(ahead.position) if ahead else minf(reach, FARTHEST)
	var behind: Dictionary = _first_face(origin, -direction, limit)
	return behind if behind else ahead


# Godot meets only the front of a face, and Blender either side, so the line is also walked back.
func _first_face(origin: Vector3, direction: Vector3, reach: float) -> Dictionary:
	var front: Dictionary = _cast(origin, origin + reach * direction)
	var start: Vector3 = front.position - STEP * direction if front else origin + reach * direction
	var back: Dictionary = {}
	for _face: int in MOST_FACES:
		var hit: Dictionary = _cast(start, origin) if (start - origin).dot(direction) > 0 else {}
		if not hit:
			break
		back = hit
		start = hit.position - STEP * direction
	if not back:
		return front
	var from_near: Dictionary = _cast(back.position + STEP * direction, origin)  # which rounds less
	return from_near if from_near else back


func _cast(from: Vector3, to: Vector3) -> Dictionary:
	_query.from = from
	_query.to = to
	var hit: Dictionary = _space.intersect_ray(_query)
	while hit and hit.collider is Node and _is_own(hit.collider):
		var excluded: Array[RID] = _query.exclude
		excluded.append(hit.rid)
		_query.exclude = excluded
		hit = _space.intersect_ray(_query)
	return hit


# A body on the machine, or a moving one that the machine is on, is no ground to it.
func _is_own(body: Node) -> bool:
	var moves: bool = body is RigidBody3D or body is CharacterBody3D or body is AnimatableBody3D
	return _machine.is_ancestor_of(body) or (moves and body.is_ancestor_of(_machine))
