@tool
@abstract
extends RefCounted
## What the mouse and the keys do to a terrain in the editor's 3D view.

const Recorder := preload("recorder.gd")
const Toolbar := preload("toolbar.gd")

var _terrain: BermTerrain
var _toolbar: Toolbar
var _recorder: Recorder
var _name: String
## Of the view that the mouse was last in.
var _camera: Camera3D
var _mouse := Vector2.ZERO
var _drawn_for := []
## If set, the mouse points at this ground, and not at the newest.
var _held_ground: BermSnapshot


func _init(terrain: BermTerrain, toolbar: Toolbar, recorder: Recorder) -> void:
	_terrain = terrain
	_toolbar = toolbar
	_recorder = recorder
	_name = toolbar.tool_name


## Gives whether it has used the event. Those that move the camera are left to Godot.
func hear(camera: Camera3D, event: InputEvent) -> bool:
	_camera = camera
	if event is InputEventMouse:
		_mouse = event.position
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if not event.pressed:
			return _release()
		if not event.alt_pressed:
			_press(event.double_click)
			return true
	return event is InputEventKey and event.pressed and _key(event)


## Once a frame. It gives whether it has something else to draw.
func step(seconds: float) -> bool:
	if _camera == null:
		return false
	_work(seconds)
	var before := _drawn_for
	_drawn_for = [_camera.global_transform, _mouse, _terrain.get_snapshot()]
	return _drawn_for != before


@abstract func _work(seconds: float) -> void

@abstract func draw(overlay: Control) -> void

## Ends whatever is under way, and keeps what can be kept of it.
@abstract func finish() -> void

@abstract func _press(is_double: bool) -> void

@abstract func _release() -> bool

@abstract func _key(event: InputEventKey) -> bool


## The ground under the mouse, or INF.
func _pick() -> Vector3:
	if _camera == null:
		return Vector3.INF
	var from := _camera.project_ray_origin(_mouse)
	var ground := _held_ground if _held_ground else _terrain.get_snapshot()
	var hit := ground.raycast(from, _camera.project_ray_normal(_mouse), _camera.far, BermSnapshot.Meet.GROUND)
	return hit.get("position", Vector3.INF)


func _draw_path(overlay: Control, points: PackedVector3Array, colour: Color) -> void:
	for index in range(1, points.size()):
		var ends := [points[index - 1], points[index]]
		if ends.all(func(end: Vector3) -> bool: return end.is_finite() and not _camera.is_position_behind(end)):
			overlay.draw_line(_camera.unproject_position(ends[0]), _camera.unproject_position(ends[1]), colour, 2, true)


func _draw_hint(overlay: Control, text: String) -> void:
	var font := overlay.get_theme_default_font()
	var size := overlay.get_theme_default_font_size()
	var extent := font.get_multiline_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, overlay.size.x - 40, size)
	var corner := Vector2(20, overlay.size.y - 20 - extent.y)
	overlay.draw_rect(Rect2(corner, extent).grow(6), Color(0, 0, 0, 0.7))
	overlay.draw_multiline_string(font, corner + Vector2(0, font.get_ascent(size)), text, HORIZONTAL_ALIGNMENT_LEFT, overlay.size.x - 40, size)
