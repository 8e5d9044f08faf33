extends VehicleBody3D
## It drives itself along a road, until the player takes the wheel.

signal arrived

const LANE := 1
const ENGINE := 1500.0

var speed := 22.0
## Along its road, in metres.
var distance := 0.0

var _terrain: BermTerrain
var _road := ""
var _length := 0.0
var _drives_itself := false


func start(terrain: BermTerrain, road: String, length: float) -> void:
	_terrain = terrain
	_road = road
	_length = length
	_drives_itself = true
	distance = 10
	# A VehicleBody3D faces +z.
	var pose: Transform3D = terrain.get_snapshot().get_pose(road, distance, LANE).transform
	global_transform = pose.rotated_local(Vector3.UP, PI).translated_local(0.6 * Vector3.UP)
	linear_velocity = Vector3.ZERO
	angular_velocity = Vector3.ZERO
	reset_physics_interpolation()


func _physics_process(delta: float) -> void:
	var wheel := Input.get_vector("ui_right", "ui_left", "ui_down", "ui_up")
	_drives_itself = _drives_itself and wheel == Vector2.ZERO
	if _drives_itself:
		_follow_road()
		return
	steering = move_toward(steering, wheel.x * 0.5 / (1 + linear_velocity.length() / 12), 2 * delta)
	engine_force = wheel.y * ENGINE
	brake = 0.0 if wheel.y else 8.0


## It steers for a point of its lane that is a little way ahead.
func _follow_road() -> void:
	var ground := _terrain.get_snapshot()
	distance = ground.locate(global_position, _road).distance
	var ahead := distance + 6 + 0.4 * linear_velocity.length()
	if ahead > _length - 20:
		_drives_itself = false
		arrived.emit()
		return
	var target := to_local(ground.get_pose(_road, ahead, LANE).position)
	steering = atan(5.4 * target.x / target.length_squared())
	engine_force = ENGINE * clampf(speed - linear_velocity.length(), -1, 1)
	brake = 0.0
