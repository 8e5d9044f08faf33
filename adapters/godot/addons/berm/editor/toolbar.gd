@tool
extends HBoxContainer
## The choice of tool, and the settings of the one that is chosen.

signal chosen

const NO_TOOL := "Select"
const BRUSHES: Array[String] = ["Raise", "Lower", "Smooth", "Flatten", "Paint"]
const LINES: Array[String] = ["Road", "Railway"]

var tool_name := NO_TOOL
var radius := _number_box("Radius", 1, 300, 30, "m")
var strength := _number_box("Strength", 1, 100, 50, "%")
var layer := OptionButton.new()
var refits := CheckBox.new()


func _init() -> void:
	var accent := EditorInterface.get_editor_theme().get_color(&"accent_color", &"Editor")
	var group := ButtonGroup.new()
	for own: String in [NO_TOOL] + BRUSHES + LINES:
		var button := Button.new()
		button.text = own
		button.name = own
		button.theme_type_variation = &"FlatButton"
		button.add_theme_color_override(&"font_pressed_color", accent)
		button.add_theme_color_override(&"font_hover_pressed_color", accent)
		button.focus_mode = FOCUS_NONE
		button.toggle_mode = true
		button.button_group = group
		button.button_pressed = own == tool_name
		button.pressed.connect(_choose.bind(own))
		add_child(button)
	refits.text = "Fit to ground"
	refits.tooltip_text = "Whether a line whose point is dragged gets new heights, tunnels and bridges."
	refits.button_pressed = true
	refits.focus_mode = FOCUS_NONE
	for setting: Control in [radius, strength, layer, refits]:
		add_child(setting)
		setting.hide()


func offer_layers(names: PackedStringArray) -> void:
	var before := layer.text if layer.item_count > 0 else "dirt"
	layer.clear()
	for own in names:
		layer.add_item(own)
	layer.selected = maxi(names.find(before), 0)


func _choose(own: String) -> void:
	tool_name = own
	radius.visible = own in BRUSHES
	strength.visible = own in BRUSHES
	layer.visible = own == "Paint"
	refits.visible = own in LINES
	chosen.emit()


static func _number_box(label: String, least: float, most: float, usual: float, unit: String) -> Range:
	var box := SpinBox.new()
	box.prefix = label
	box.get_line_edit().expand_to_text_length = true
	box.min_value = least
	box.max_value = most
	box.value = usual
	box.suffix = unit
	return box
