@tool
extends "parts.gd"
## Keeps static bodies round the terrain's chosen bodies. Before each physics step it waits for what is
## near them, so nothing falls through after a start, a teleport or an edit.

## A body needs what is within this many metres, and as far as it goes in so many seconds.
const NEAR := 6.0
const NEAR_SECONDS := 0.1
const FAR_SECONDS := 0.5
## No body's origin is taken to be further than this above its foot, in metres.
const TALLEST_STANCE := 2.0
const BUSY_VIEW_USEC := 400

var _streamer: BermNativeCollision
## Those that it follows if the terrain names none.
var _moving: Dictionary[Node, bool] = {}
## As it was before the latest change.
var _ground: BermSnapshot
var _has_time := true
var _busy_after_step := 0


func _enter_tree() -> void:
	process_physics_priority = -1000
	if not Engine.is_editor_hint():
		get_tree().node_added.connect(_note)
		get_tree().node_removed.connect(_forget)
		for body in get_tree().root.find_children("", "PhysicsBody3D", true, false):
			_note(body)


func _exit_tree() -> void:
	super()
	_moving.clear()
	if not Engine.is_editor_hint():
		get_tree().node_added.disconnect(_note)
		get_tree().node_removed.disconnect(_forget)


func _physics_process(_delta: float) -> void:
	if not Engine.is_editor_hint():
		update()


func update() -> void:
	if not is_inside_tree() or not _terrain.open().ok:
		return
	var start := Time.get_ticks_usec()
	if _streamer == null:
		_streamer = BermNativeCollision.new()
		_streamer.begin(_terrain._world)
	var bodies := _bodies()
	for body in bodies:
		var speed := minf(_speed_of(body), 1000.0)
		_streamer.add_body(body.global_position, NEAR + speed * NEAR_SECONDS, _terrain.collision_distance + speed * FAR_SECONDS)
	# It lets the view have every other step of those in which that is busy.
	_has_time = not _has_time or _terrain.busy_usec - _busy_after_step < BUSY_VIEW_USEC
	if _streamer.update(self, _has_time):
		var now := _terrain._newest_snapshot()
		for body in bodies:
			_keep_on_top(body, now)
		_ground = now
	_settle()
	_terrain.busy_usec += Time.get_ticks_usec() - start
	_busy_after_step = _terrain.busy_usec


func restart() -> void:
	_streamer = null
	_ground = null
	super()


func _fill(part: Part, contents: Dictionary) -> void:
	if contents.faces.is_empty():
		return
	var triangles := ConcavePolygonShape3D.new()
	triangles.set_faces(contents.faces)
	var holder := CollisionShape3D.new()
	holder.shape = triangles
	var body := StaticBody3D.new()
	body.collision_layer = _terrain.collision_layer
	body.collision_mask = 0
	body.physics_material_override = _terrain.collision_material
	body.add_child(holder)
	part.add_child(body)


## The physics would otherwise hear of the move only after its next step.
func _place(part: Part) -> void:
	super(part)
	if part.is_inside_tree() and part.get_child_count() > 0:
		(part.get_child(0) as StaticBody3D).force_update_transform()


func _bodies() -> Array[Node3D]:
	var bodies: Array[Node3D] = []
	if _terrain.collision_distance <= 0:
		return bodies
	var chosen := _terrain.collision_bodies.filter(func(body: Variant) -> bool: return is_instance_valid(body))
	for body: Node3D in chosen if chosen else _moving.keys():
		if body.is_inside_tree() and body.global_position.is_finite():
			bodies.append(body)
	return bodies


## Triangles have no inside to push a body out of, so one that an edit has buried is lifted.
func _keep_on_top(body: Node3D, now: BermSnapshot) -> void:
	if _ground == null or not (body is RigidBody3D or body is CharacterBody3D):
		return
	# One that is asleep would hang in the air over a new crater.
	if body is RigidBody3D:
		body.sleeping = false
	var at := body.global_position
	var old_floor := _ground.get_floor(at)
	var new_floor := now.get_floor(at, 1)
	if new_floor.is_empty():
		new_floor = now.get_floor(Vector3(at.x, now.get_height(at), at.z), 1)
	if old_floor and new_floor:
		var rise: float = new_floor.position.y - maxf(old_floor.position.y, at.y - TALLEST_STANCE)
		if rise > 0.02:
			body.global_position.y += rise


func _note(node: Node) -> void:
	if node is RigidBody3D or node is CharacterBody3D:
		_moving[node] = true


func _forget(node: Node) -> void:
	if node is PhysicsBody3D:
		_moving.erase(node)


static func _speed_of(body: Node3D) -> float:
	if body is RigidBody3D:
		return body.linear_velocity.length()
	return body.velocity.length() if body is CharacterBody3D else 0.0
