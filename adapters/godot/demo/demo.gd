extends Node3D
## Lays a road beside a railway through an alpine valley, and lets you drive it and blast craters.

const Car := preload("car.gd")
const Train := preload("train.gd")

## The railway's corners. The road runs beside it.
const ROUTE: Array[Vector3] = [
	Vector3(-651, 919.7, -217),
	Vector3(-360, 926.6, -65),
	Vector3(200, 938.4, -5),
	Vector3(440, 943.7, 72),
	Vector3(595, 947.4, 162),
]

var is_from_above := false

@onready var terrain: BermTerrain = $Terrain
@onready var car: Car = $Car
@onready var train: Train = $Train
@onready var camera: Camera3D = $Camera


func _ready() -> void:
	var beside := ROUTE.map(func(corner: Vector3) -> Vector3: return corner + Vector3(0, 0, -22))
	var design := {curve_radius = 1500, cut_slope = 1.25, fill_slope = 1.5, reach = 60}
	terrain.apply([BermEdits.railway("railway", ROUTE, design), BermEdits.road("road", beside, design)])
	# A line that starts on another, at its height, makes a junction with it.
	var junction: Vector3 = terrain.get_snapshot().get_pose("road", 450).position
	var start := Vector2(junction.x, junction.z)
	terrain.apply(BermEdits.road("lane", [junction, start + Vector2(4, -30), start + Vector2(-130, -75)], {curve_radius = 18}))
	restart()
	terrain.finish()


func _physics_process(delta: float) -> void:
	_chase(1 - exp(-4 * delta))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		var from := camera.project_ray_origin(event.position)
		var hit := terrain.get_snapshot().raycast(from, camera.project_ray_normal(event.position), 3000)
		if hit:
			blast(hit.position)
	elif event is InputEventKey and event.pressed and not event.echo:
		match event.keycode:
			KEY_R:
				restart()
			KEY_C:
				is_from_above = not is_from_above
			KEY_U when terrain.get_history().undo[0] == "crater":
				terrain.undo()


func restart() -> void:
	var lengths := {}
	for line in terrain.get_snapshot().get_features():
		lengths[line.name] = line.length
	car.start(terrain, "road", lengths.road)
	train.start(terrain, "railway", lengths.railway)
	_chase(1)
	camera.reset_physics_interpolation()


func blast(at: Vector3) -> BermResult:
	return await terrain.apply_async(BermEdits.crater(at, 16, 6), "crater")


func _chase(share: float) -> void:
	var ahead := car.global_basis.z.slide(Vector3.UP).normalized()
	var wanted := car.global_position + (70 * Vector3.UP - 90 * ahead if is_from_above else 2.6 * Vector3.UP - 4 * ahead)
	camera.global_position = camera.global_position.lerp(wanted, share)
	camera.look_at(car.global_position + 12 * ahead + Vector3.UP)
