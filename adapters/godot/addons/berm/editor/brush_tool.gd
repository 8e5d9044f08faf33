@tool
extends "tool.gd"
## Sculpts or paints for as long as the button is held. A stroke is one undo step.

var _first_height := 0.0
var _dabs := PackedStringArray()


func _work(seconds: float) -> void:
	if _held_ground:
		_dab(minf(seconds, 0.1))


func draw(overlay: Control) -> void:
	_draw_hint(overlay, "Hold the left button to %s. [ and ] change the radius, and Esc takes a stroke back." % _name.to_lower())
	var middle := _pick()
	if not middle.is_finite():
		return
	var ring := PackedVector3Array()
	for index in 49:
		var point := middle + (_toolbar.radius.value * Vector3.RIGHT).rotated(Vector3.UP, TAU * index / 48)
		ring.append(Vector3(point.x, _terrain.get_height(point), point.z))
	_draw_path(overlay, ring, Color.WHITE)


func finish() -> void:
	_release()


func _press(_is_double: bool) -> void:
	var at := _pick()
	if _held_ground or not at.is_finite() or not _terrain.begin_stroke(_name).ok:
		return
	# A hill that rose under the mouse would otherwise creep toward the camera.
	_held_ground = _terrain.get_snapshot()
	_first_height = at.y
	_dabs = PackedStringArray()
	_dab(0.05)


func _release() -> bool:
	if _held_ground == null:
		return false
	_terrain.end_stroke()
	_recorder.record(_terrain, _name + " Ground", _dabs, _held_ground.get_hash())
	_held_ground = null
	return true


func _key(event: InputEventKey) -> bool:
	match event.keycode:
		KEY_BRACKETLEFT:
			_toolbar.radius.value = floorf(_toolbar.radius.value / 1.25)
		KEY_BRACKETRIGHT:
			_toolbar.radius.value = ceilf(_toolbar.radius.value * 1.25)
		KEY_ESCAPE when _held_ground:
			_held_ground = null
			_terrain.cancel_stroke()
		_:
			# Godot's undo must wait for the stroke's end.
			return _held_ground != null
	return true


func _dab(seconds: float) -> void:
	var at := _pick()
	if not at.is_finite():
		return
	var text := _terrain._text_of(_edit_at(at, seconds * _toolbar.strength.value / 100))
	if _terrain.apply(text).ok:
		_dabs.append(text)
	else:
		_release()


func _edit_at(at: Vector3, dose: float) -> Dictionary:
	var radius := _toolbar.radius.value
	var strength := minf(10 * dose, 1)
	match _name:
		"Smooth":
			return BermEdits.smooth(at, radius, strength)
		"Flatten":
			return BermEdits.flatten(Vector3(at.x, _first_height, at.z), radius, strength)
		"Paint":
			return BermEdits.paint(at, radius, _toolbar.layer.text, strength)
	return BermEdits.raise(at, radius, radius * dose * (1 if _name == "Raise" else -1), {hardness = 0})
