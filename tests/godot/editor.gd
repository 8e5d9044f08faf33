@tool
extends "suite.gd"
## Gives the plugin the events of a mouse that looks straight down, and uses Godot's own undo stack.

const SCENE := "res://edited.tscn"

var _terrain: BermTerrain
var _plugin: EditorPlugin
var _camera: Camera3D


func test_strokes_and_lines_are_undone_redone_saved_and_opened_again() -> void:
	await _open_new_scene()
	var hashes := [_hash()]
	_choose("Raise")
	_button(Vector2(0, 90), true)
	await _frames(5)
	_button(Vector2(0, 90), false)
	hashes.append(_hash())

	_choose("Railway")
	for at: Vector2 in [Vector2(-150, 0), Vector2(0, -20), Vector2(150, 0)]:
		_click(at)
	await _frames(2)
	equal(_hash(), hashes[-1])
	_key(KEY_ENTER)
	hashes.append(_hash())

	await _frames(2)
	_button(Vector2(150, 0), true)
	_button(Vector2(150, -80), false)
	var end: Array = _terrain.get_snapshot().get_feature_edit("railway 1").points[-1]
	near(Vector3(end[0], end[1], 0), Vector3(150, 80, 0), 0.05)
	hashes.append(_hash())

	var stack := _stack()
	for back: int in [2, 1, 0]:
		check(hashes[back] != _hash(), "the step changed the world")
		stack.undo()
		equal(_hash(), hashes[back])
	# A seed that is changed and changed back opens the world anew, without Berm's own history.
	_terrain.world_seed = 1
	_terrain.world_seed = 0
	for ahead: int in [1, 2, 3]:
		stack.redo()
		equal(_hash(), hashes[ahead])
	var seed_property: Dictionary = _terrain.get_property_list().filter(func(own: Dictionary) -> bool: return own.name == "world_seed")[0]
	check(seed_property.usage & PROPERTY_USAGE_READ_ONLY, "the seed is locked")

	EditorInterface.save_scene_as(SCENE, false)
	EditorInterface.close_scene()
	await _frames(5)
	EditorInterface.open_scene_from_path(SCENE)
	await _frames(5)
	equal(EditorInterface.get_edited_scene_root().get_snapshot().get_hash(), hashes[-1])


func test_a_road_that_starts_on_another_meets_it_and_what_is_dropped_leaves_no_step() -> void:
	await _open_new_scene()
	_choose("Road")
	for ends: Array in [[Vector2(-150, 0), Vector2(150, 0)], [Vector2(40, 2), Vector2(40, 150)]]:
		_click(ends[0])
		_click(ends[1])
		_key(KEY_ENTER)
	var start: Vector3 = _terrain.get_snapshot().get_pose("road 2", 0).position
	near(_terrain.get_snapshot().locate(start, "road 1").position, start, 0.01)

	var before := _hash()
	_click(Vector2(-99, -99))
	_click(Vector2(99, -99))
	_key(KEY_ESCAPE)
	_choose("Paint")
	_button(Vector2.ZERO, true)
	_key(KEY_ESCAPE)
	_button(Vector2.ZERO, false)
	equal([_hash(), _stack().get_history_count()], [before, 2])


func _open_new_scene() -> void:
	await _frames(30)
	EditorInterface.close_scene()
	var scene := PackedScene.new()
	var terrain := BermTerrain.new()
	terrain.name = "Terrain"
	terrain.view_distance = 500
	scene.pack(terrain)
	terrain.free()
	ResourceSaver.save(scene, SCENE)
	EditorInterface.open_scene_from_path(SCENE)
	await _frames(5)
	_terrain = EditorInterface.get_edited_scene_root()
	EditorInterface.edit_node(_terrain)
	await _frames(5)
	for plugin in get_tree().root.find_children("", "EditorPlugin", true, false):
		if plugin.get_script() == preload("res://addons/berm/editor/plugin.gd"):
			_plugin = plugin
	var view := SubViewport.new()
	view.own_world_3d = true
	_camera = Camera3D.new()
	view.add_child(_camera)
	add_child(view)
	_camera.set_orthogonal(view.size.y, 1, 2000)
	_camera.look_at_from_position(1000 * Vector3.UP, Vector3.ZERO, Vector3.FORWARD)


func _hash() -> String:
	return _terrain.get_snapshot().get_hash()


func _stack() -> UndoRedo:
	var all := EditorInterface.get_editor_undo_redo()
	return all.get_history_undo_redo(all.get_object_history_id(_terrain))


func _frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func _choose(tool_name: String) -> void:
	_plugin._toolbar.get_node(tool_name).pressed.emit()


func _button(at: Vector2, is_pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = _camera.unproject_position(Vector3(at.x, 0, at.y))
	event.pressed = is_pressed
	_plugin._forward_3d_gui_input(_camera, event)


func _click(at: Vector2) -> void:
	_button(at, true)
	_button(at, false)


func _key(code: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.pressed = true
	_plugin._forward_3d_gui_input(_camera, event)
