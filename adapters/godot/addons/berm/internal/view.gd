@tool
extends "parts.gd"
## Draws the scene round a camera.

const GroundLook := preload("ground_look.gd")
const SceneryLook := preload("scenery_look.gd")

## After a frame of more than so many seconds, it works for a tenth of that time.
const SLOW_FRAME := 1.0 / 20

var is_built := false

var _streamer: BermNativeView
var _ground: GroundLook
var _scenery: SceneryLook
var _preview: BermSnapshot
var _is_announced := false
## Its settings were refused, which is reported once.
var _is_refused := false


func _process(delta: float) -> void:
	if not _terrain.open().ok:
		return
	var start := Time.get_ticks_usec()
	tick(delta)
	# A tick is short, so with few frames a second an edit would take long to show.
	while delta > SLOW_FRAME and _streamer and not is_built and Time.get_ticks_usec() - start < delta * 1e5:
		tick(0)
	_terrain.busy_usec += Time.get_ticks_usec() - start
	# The user's code may do anything, so it runs only now.
	var is_news := is_built and not _is_announced
	_is_announced = is_built
	_terrain._announce(is_news)


## With `seconds` under 0 it builds all.
func tick(seconds: float) -> void:
	var camera := _camera()
	if camera == null or _is_refused or not _terrain.open().ok or (_streamer == null and not _start()):
		return
	_ground.follow(_terrain.ground_material)
	var lines := int(camera.get_viewport().get_visible_rect().size.y)
	is_built = _streamer.tick(self, camera.global_position, camera.fov, lines, _terrain.pixel_error, seconds) == true
	_settle()


func restart() -> void:
	_streamer = null
	_is_refused = false
	expect_work()
	super()


func expect_work() -> void:
	is_built = false
	_is_announced = false


func place_parts() -> void:
	super()
	if _streamer:
		_scenery.set_origin(_terrain.origin_east, _terrain.origin_north)


func show_preview(ghost: BermSnapshot) -> void:
	_preview = ghost
	expect_work()
	if _streamer and ghost:
		_streamer.show(ghost._native)
	elif _streamer:
		_streamer.follow()


# The library calls these three.


func set_look(palette: Dictionary, art: Dictionary) -> void:
	_ground.set_look(palette, art)
	_scenery.share(_ground.textures)


func add_model(key: int, model: Dictionary) -> void:
	_scenery.add_model(key, model)
	if model.is_foliage:
		_ground.share(&"berm_painted_woods_from", _terrain.instance_distance)


func morph(key: Vector3i, inside: float, edges: Vector4) -> void:
	if _shown[key].has_meta(&"ground"):
		GroundLook.morph(_shown[key].get_meta(&"ground"), inside, edges)


func _camera() -> Camera3D:
	if not is_inside_tree():
		return null
	if Engine.is_editor_hint():
		return Engine.get_singleton(&"EditorInterface").get_editor_viewport_3d(0).get_camera_3d()
	var chosen := _terrain.camera
	return chosen if is_instance_valid(chosen) and chosen.is_inside_tree() else get_viewport().get_camera_3d()


func _start() -> bool:
	var streamer := BermNativeView.new()
	var instances := Vector2(_terrain.instance_full_distance, _terrain.instance_distance)
	if not streamer.begin(_terrain._world, _terrain.view_distance, instances.x, instances.y, _terrain.structure_distance):
		_is_refused = true
		return false
	_streamer = streamer
	if _ground == null:
		_ground = GroundLook.new(streamer.grid(), streamer.patterns(), _ground_materials)
	_ground.share(&"berm_painted_woods_from", 0.0)
	_scenery = SceneryLook.new(_terrain)
	show_preview(_preview)
	place_parts()
	return true


func _ground_materials() -> Array:
	var parts := (_shown.values() + _prepared.values()).filter(func(part: Part) -> bool: return part.has_meta(&"ground"))
	return parts.map(func(part: Part) -> Variant: return part.get_meta(&"ground"))


func _fill(part: Part, contents: Dictionary) -> void:
	if contents.has("ground"):
		var ground := _ground.make(contents.ground, part.east, part.north)
		part.set_meta(&"ground", ground.material_override)
		part.add_child(ground)
	_scenery.fill(part, contents)
