@tool
extends Node
## Runs each method whose name starts with `test_`, in turn. One fails if it reports any error that it
## did not ask for, so a failed check and a script's error count alike.


class Errors:
	extends Logger
	var lines: Array[String] = []

	func _log_error(_function: String, _file: String, _line: int, code: String, reason: String, _notify: bool, type: int, _traces: Array[ScriptBacktrace]) -> void:
		if type != ERROR_TYPE_WARNING:
			lines.append(code + reason)


var _errors := Errors.new()


func run() -> void:
	OS.add_logger(_errors)
	var failures := 0
	var names := get_method_list().map(func(method: Dictionary) -> String: return method.name)
	var tests := names.filter(func(own: String) -> bool: return own.begins_with("test_"))
	for test: String in tests:
		await call(test)
		await get_tree().process_frame
		for child in get_children():
			child.free()
		print("FAILED " if _errors.lines else "ok ", test)
		failures += mini(_errors.lines.size(), 1)
		_errors.lines.clear()
	OS.remove_logger(_errors)
	print("%d of %d tests pass" % [tests.size() - failures, tests.size()])
	get_tree().quit(1 if failures or tests.is_empty() else 0)


func check(is_so: Variant, what: String) -> void:
	if not is_so:
		push_error("Not so: " + what)


func equal(found: Variant, wanted: Variant) -> void:
	check(typeof(found) == typeof(wanted) and found == wanted, "%s is %s" % [found, wanted])


func near(found: Variant, wanted: Variant, within := 0.002) -> void:
	var apart: float = found.distance_to(wanted) if found is Vector3 else absf(found - wanted)
	check(apart <= within, "%s is within %s of %s" % [found, within, wanted])


## Godot must just have been given an error with those words.
func reported(words: String) -> void:
	var index := _errors.lines.rfind_custom(func(line: String) -> bool: return words in line)
	if index >= 0:
		_errors.lines.remove_at(index)
	check(index >= 0, "an error says " + words)


func steps(count: int) -> void:
	for step in count:
		await get_tree().physics_frame


func add_terrain(settings := {}) -> BermTerrain:
	var terrain := BermTerrain.new()
	for key: String in settings:
		terrain.set(key, settings[key])
	add_child(terrain)
	return terrain


## Level ground at 10 m.
func add_plain(settings := {}) -> BermTerrain:
	return add_terrain(settings.merged({preset = '{"height": 10}', foliage = false, view_distance = 1000}))


func add_camera(at: Vector3) -> Camera3D:
	var camera := Camera3D.new()
	camera.position = at
	add_child(camera)
	camera.make_current()
	return camera


func drawn(terrain: BermTerrain, type: String) -> Array[Node]:
	return terrain.find_children("", type, true, false).filter(func(node: Node3D) -> bool: return node.is_visible_in_tree())
