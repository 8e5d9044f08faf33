extends Node3D
## Carriages that run along a railway. Each rests on two points of the track, as on its bogies.

const CARRIAGES := 4
const LENGTH := 17.0
const GAP := 0.8

var speed := 19.0
## Of its front, along its railway, in metres.
var distance := 0.0

var _terrain: BermTerrain
var _railway := ""
var _length := 0.0


func _init() -> void:
	for index in CARRIAGES:
		var carriage := Node3D.new()
		carriage.add_child(_box(Vector3(2.4, 0.7, LENGTH - 2), 0.45, Color(0.1, 0.1, 0.1)))
		carriage.add_child(_box(Vector3(2.8, 2.8, LENGTH), 2.2, Color(0.1, 0.28, 0.55)))
		carriage.add_child(_box(Vector3(2.84, 0.8, LENGTH - 1.5), 2.6, Color(0.06, 0.08, 0.1)))
		carriage.add_child(_box(Vector3(2.5, 0.3, LENGTH), 3.75, Color(0.6, 0.6, 0.62)))
		add_child(carriage)


func start(terrain: BermTerrain, railway: String, length: float) -> void:
	_terrain = terrain
	_railway = railway
	_length = length
	distance = CARRIAGES * (LENGTH + GAP)
	_physics_process(0)
	reset_physics_interpolation()


func _physics_process(delta: float) -> void:
	if _terrain == null:
		return
	distance = minf(distance + speed * delta, _length)
	var ground := _terrain.get_snapshot()
	for index in CARRIAGES:
		var nose := distance - index * (LENGTH + GAP)
		var front := ground.get_pose(_railway, nose - 2.5, 0)
		var back := ground.get_pose(_railway, nose - LENGTH + 2.5, 0)
		var carriage := get_child(index) as Node3D
		carriage.look_at_from_position((front.position + back.position) / 2, front.position, front.up)


static func _box(size: Vector3, height: float, colour: Color) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	var box := BoxMesh.new()
	box.size = size
	box.material = material
	var node := MeshInstance3D.new()
	node.mesh = box
	node.position.y = height
	return node
