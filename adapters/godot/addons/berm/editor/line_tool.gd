@tool
extends "tool.gd"
## Lays roads and railways point by point, and drags the points of those that are there. Each is
## previewed as it goes.

const COLOUR := Color(1, 0.8, 0.2)
## In pixels, and in metres from the camera.
const HANDLE_RADIUS := 7.0
const HANDLE_DISTANCE := 3000.0
const MOST_HANDLES := 500
## A point within this many metres of another line is put on it.
const MEETING_DISTANCE := 6.0


class Handle:
	var line: String
	var index: int
	var position: Vector3


var _handles: Array[Handle] = []
var _handles_are_of := []
var _dragged: Handle
var _pressed_at := Vector2.ZERO
## Of the line that is being laid.
var _points: Array[Vector3] = []
var _previewed_for := []
var _guide := PackedVector3Array()
var _verdict := ""


func _work(_seconds: float) -> void:
	_find_handles()
	var state := [_pick(), _points.size(), _dragged, _terrain.get_snapshot()]
	if state != _previewed_for:
		_previewed_for = state
		_preview(_wanted_edit())


func draw(overlay: Control) -> void:
	if _dragged:
		_draw_hint(overlay, _verdict + "Let go to move it, or press Esc.")
	elif _points:
		_draw_hint(overlay, _verdict + "Click to add a point, and Enter to lay it. Backspace takes a point back, and Esc all.")
	else:
		_draw_hint(overlay, "Click to start a %s. Drag a line's point to move it, or press Delete over one to remove the line." % _name.to_lower())
	if _camera == null:
		return
	_draw_path(overlay, _guide, COLOUR)
	var hovered := _dragged if _dragged else _handle_under_mouse()
	for handle in _handles:
		_draw_dot(overlay, _pick() if handle == _dragged else handle.position, COLOUR if handle == hovered else Color.WHITE)
	for point in _points:
		_draw_dot(overlay, point, COLOUR)


func finish() -> void:
	_dragged = null
	_lay()


func _press(is_double: bool) -> void:
	_pressed_at = _mouse
	if is_double and _points.size() > 1:
		_lay()
	elif _points.is_empty() and _handle_under_mouse():
		_dragged = _handle_under_mouse()
	elif _is_new_point(_pick()):
		_points.append(_pick())


func _release() -> bool:
	if _dragged == null:
		return false
	var edit := _wanted_edit()
	_dragged = null
	_commit(edit, "Move a Line's Point")
	return true


func _key(event: InputEventKey) -> bool:
	var is_busy := _dragged != null or not _points.is_empty()
	match event.keycode:
		KEY_ENTER, KEY_KP_ENTER when _points:
			_lay()
		KEY_BACKSPACE, KEY_DELETE when _points:
			_points.pop_back()
		KEY_ESCAPE when is_busy:
			_dragged = null
			_points.clear()
		KEY_DELETE:
			# It is never passed on, since Godot would delete the terrain.
			if _dragged == null and _handle_under_mouse():
				_commit(BermEdits.remove(_handle_under_mouse().line), "Remove a Line")
		_:
			return false
	return true


func _lay() -> void:
	var edit := _new_line(_points)
	_points.clear()
	_commit(edit, "Lay a " + _name)


func _commit(edit: Dictionary, label: String) -> void:
	_preview({})
	if edit.is_empty():
		return
	var before := _terrain.get_snapshot().get_hash()
	var text := _terrain._text_of(edit)
	if _terrain.apply(text, label).ok:
		_recorder.record(_terrain, label, [text], before)


func _preview(edit: Dictionary) -> void:
	_guide.clear()
	var ghost := _terrain.preview(edit) if edit else null
	_terrain.show_preview(ghost)
	_verdict = ghost.refusal + "\n" if ghost and ghost.refusal else ""
	if ghost == null or ghost.refusal:
		return
	var middle: Vector3 = ghost.get_pose(edit.name, 0).position
	for line in ghost.get_features(Rect2(middle.x, middle.z, 0, 0).grow(1)):
		if line.name != edit.name:
			continue
		for index in 101:
			_guide.append(ghost.get_pose(line.name, line.length * (index / 100.0)).position)
		var kinds: Array = line.spans.map(func(span: Dictionary) -> String: return span.kind)
		_verdict = "%d m. Tunnels: %d. Bridges: %d.\n" % [line.length, kinds.count("tunnel"), kinds.count("bridge")]


## What letting go, or another click and Enter, would do.
func _wanted_edit() -> Dictionary:
	var at := _pick()
	if _dragged:
		return _moved(_dragged, at) if at.is_finite() and _mouse.distance_to(_pressed_at) > 2 else {}
	return _new_line(_points + [at] if _is_new_point(at) else _points)


func _is_new_point(at: Vector3) -> bool:
	return at.is_finite() and (_points.is_empty() or at.distance_to(_points[-1]) > 2)


func _new_line(points: Array) -> Dictionary:
	if points.size() < 2:
		return {}
	var taken := _terrain.get_snapshot().get_features().map(func(own: Dictionary) -> String: return own.name)
	var number := 1
	while "%s %d" % [_name.to_lower(), number] in taken:
		number += 1
	var name := "%s %d" % [_name.to_lower(), number]
	var plan := points.map(func(point: Vector3) -> Variant: return _pinned(Vector2(point.x, point.z), name))
	return BermEdits.road(name, plan) if _name == "Road" else BermEdits.railway(name, plan)


func _moved(handle: Handle, at: Vector3) -> Dictionary:
	var to := Vector2(at.x, at.z)
	if not _toolbar.refits.button_pressed:
		return {op = "move_point", name = handle.line, index = handle.index, to = to}
	var edit := _terrain.get_snapshot().get_feature_edit(handle.line)
	for index: int in edit.points.size():
		var point: Variant = edit.points[index]
		var plan: Variant = _pinned(to if index == handle.index else _plan_of(point), handle.line)
		edit.points[index] = point.merged({at = plan}, true) if point is Dictionary else plan
	var usual := BermEdits.road("", [to]) if edit.get("running") == "road" else BermEdits.railway("", [to])
	edit.erase("levels")
	return edit.merged({profile = usual.profile, spans = usual.spans}, true)


func _find_handles() -> void:
	var ground := _terrain.get_snapshot()
	var eye := _camera.global_position.snappedf(200)
	var state := [ground.get_hash(), eye, _terrain.origin_east, _terrain.origin_north]
	if state == _handles_are_of or _dragged:
		return
	_handles_are_of = state
	_handles.clear()
	for line in ground.get_features(Rect2(eye.x, eye.z, 0, 0).grow(HANDLE_DISTANCE)):
		var points: Array = ground.get_feature_edit(line.name).get("points", [])
		for index in points.size():
			var handle := Handle.new()
			var plan := _plan_of(points[index])
			handle.line = line.name
			handle.index = index
			handle.position = Vector3(plan.x, 0, plan.y)
			_handles.append(handle)
	_handles.sort_custom(func(a: Handle, b: Handle) -> bool: return a.position.distance_to(eye) < b.position.distance_to(eye))
	_handles.resize(mini(_handles.size(), MOST_HANDLES))
	for handle in _handles:
		var height := ground.get_height(handle.position)
		handle.position.y = height if is_finite(height) else ground.locate(handle.position, handle.line).position.y


func _handle_under_mouse() -> Handle:
	for handle in _handles:
		if not _camera.is_position_behind(handle.position) and _camera.unproject_position(handle.position).distance_to(_mouse) < 2 * HANDLE_RADIUS:
			return handle
	return null


func _draw_dot(overlay: Control, at: Vector3, colour: Color) -> void:
	if at.is_finite() and not _camera.is_position_behind(at):
		overlay.draw_circle(_camera.unproject_position(at), HANDLE_RADIUS, Color.BLACK, true, -1, true)
		overlay.draw_circle(_camera.unproject_position(at), HANDLE_RADIUS - 2, colour, true, -1, true)


## A point on another line takes that one's height, so that the two make a junction.
func _pinned(plan: Vector2, own_name: String) -> Variant:
	var at := Vector3(plan.x, 0, plan.y)
	var ground := _terrain.get_snapshot()
	for line in ground.get_features(Rect2(plan, Vector2.ZERO).grow(1)):
		if line.kind != "corridor" or line.name == own_name:
			continue
		var nearest := ground.locate(at, line.name)
		if (nearest.position - at).slide(Vector3.UP).length() < MEETING_DISTANCE and not ground.get_pose(line.name, nearest.distance).span:
			return nearest.position
	return plan


## In an edit that was read back, a point is its place in Berm's axes, or that with its curve.
func _plan_of(point: Variant) -> Vector2:
	var place: Array = point.at if point is Dictionary else point
	return Vector2(place[0] - _terrain.origin_east, _terrain.origin_north - place[1])
