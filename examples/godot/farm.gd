extends Node3D
## The tractor drives round the field and lifts its sprayer, which farm.tscn hitches to it.

const RADIUS: float = 24.0  # metres, as are the next three
const WHEELBASE: float = 2.64
const FRONT_WHEEL: float = 0.68
const REAR_WHEEL: float = 0.92
const SPEED: float = 2.5  # metres a second

var _seconds: float = 0.0

@onready var _tractor: Node3D = $Tractor


func _ready() -> void:
	_tractor.set_control(&"steering_deg", rad_to_deg(atan(WHEELBASE / RADIUS)))
	$Tractor/Camera.look_at(_tractor.to_global(Vector3(-1.1, 1.15, 0.2)))


func _process(delta: float) -> void:
	_seconds += delta
	var distance: float = SPEED * _seconds
	_tractor.rotation.y = distance / RADIUS
	_tractor.position = RADIUS * _tractor.basis.z
	for side: String in ["L", "R"]:
		_tractor.set_control("wheel_spin_F" + side, rad_to_deg(distance / FRONT_WHEEL))
		_tractor.set_control("wheel_spin_R" + side, rad_to_deg(distance / REAR_WHEEL))
	_tractor.set_control(&"rear_hitch_lift_deg", 15 - 15 * cos(_seconds))
