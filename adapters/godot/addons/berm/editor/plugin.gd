@tool
extends EditorPlugin
## Gives a selected BermTerrain its tools, in the bar above the 3D view.

const BrushTool := preload("brush_tool.gd")
const LineTool := preload("line_tool.gd")
const Recorder := preload("recorder.gd")
const Tool := preload("tool.gd")
const Toolbar := preload("toolbar.gd")

## Where the editor's camera is put, above ground that it is under.
const EYE_HEIGHT := 120.0

var _toolbar := Toolbar.new()
var _terrain: BermTerrain
var _tool: Tool
## It must outlive every step that it has put on Godot's undo stack.
var _recorder := Recorder.new()


func _enter_tree() -> void:
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _toolbar)
	_toolbar.hide()
	_toolbar.chosen.connect(_choose_tool)


func _exit_tree() -> void:
	_edit(null)
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, _toolbar)
	_toolbar.free()


func _process(delta: float) -> void:
	if not is_instance_valid(_terrain) or not _terrain.is_inside_tree():
		return
	_lift_camera()
	# Each redraw is one of the whole editor.
	if _tool and _tool.step(delta):
		update_overlays()


func _handles(object: Object) -> bool:
	return object is BermTerrain


func _edit(object: Object) -> void:
	_drop_tool()
	_terrain = object as BermTerrain
	_toolbar.visible = _terrain != null
	_choose_tool()


## A scene is about to be saved or run, and must not be in the middle of a stroke.
func _apply_changes() -> void:
	if _tool:
		_tool.finish()


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	if _tool:
		update_overlays()
	return AFTER_GUI_INPUT_STOP if _tool and _tool.hear(camera, event) else AFTER_GUI_INPUT_PASS


func _forward_3d_draw_over_viewport(overlay: Control) -> void:
	if _tool:
		_tool.draw(overlay)


func _choose_tool() -> void:
	_drop_tool()
	if _terrain and _terrain.open().ok and _toolbar.tool_name != Toolbar.NO_TOOL:
		_toolbar.offer_layers(_terrain.get_snapshot().get_paint_layers())
		var script: GDScript = LineTool if _toolbar.tool_name in Toolbar.LINES else BrushTool
		_tool = script.new(_terrain, _toolbar, _recorder)
	update_overlays()


func _drop_tool() -> void:
	if _tool and is_instance_valid(_terrain):
		_tool.finish()
	_tool = null


## A new world's ground lies far above Godot's zero, where the camera starts.
func _lift_camera() -> void:
	var camera := EditorInterface.get_editor_viewport_3d(0).get_camera_3d()
	var ground := _terrain.get_snapshot()
	var eye := camera.global_position
	if ground.get_height(eye) > eye.y and ground.get_floor(eye).is_empty():
		camera.global_position.y = ground.get_height(eye) + EYE_HEIGHT
