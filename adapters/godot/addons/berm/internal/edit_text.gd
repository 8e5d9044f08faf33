@tool
extends RefCounted
## Writes edits as the text of an edit file, and so turns Godot's points into Berm's.

## These take points in plan, so a Vector3 loses its height there.
const PLAN_KEYS: Array[String] = ["at", "path", "polygon"]

var _east: float
var _north: float


func _init(east: float, north: float) -> void:
	_east = east
	_north = north


## What cannot be written becomes a string that says what it was, which Berm then refuses by its key.
func write(value: Variant, key := "", outer_key := "") -> String:
	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_STRING, TYPE_STRING_NAME:
			return JSON.stringify(value)
		TYPE_INT:
			# Ids use all 64 bits, so some of them are negative in GDScript.
			return String.num_uint64(value) if key in ["id", "ids", "seed"] else str(value)
		TYPE_FLOAT when is_finite(value):
			return JSON.stringify(value, "", false, true).trim_suffix(".0")
		TYPE_VECTOR2:
			return write([_east + value.x, _north - value.y])
		TYPE_VECTOR3 when key == "scale":
			return write([value.x, value.z, value.y])
		TYPE_VECTOR3 when key in PLAN_KEYS and outer_key != "points":
			return write(Vector2(value.x, value.z))
		TYPE_VECTOR3:
			return write([_east + value.x, _north - value.z, value.y])
		TYPE_VECTOR3I:
			return write([floori(_east + value.x + 0.5), floori(_north - value.z - 0.5), value.y])
		TYPE_RECT2:
			var area: Rect2 = value.abs()
			return write([_east + area.position.x, _north - area.end.y, _east + area.end.x, _north - area.position.y])
		TYPE_DICTIONARY:
			var members := PackedStringArray()
			for own: Variant in value:
				members.append(JSON.stringify(str(own)) + ":" + write(value[own], str(own), key))
			return "{" + ",".join(members) + "}"
		var type when type >= TYPE_ARRAY:
			var items := PackedStringArray()
			for item: Variant in value:
				items.append(write(item, key, outer_key))
			return "[" + ",".join(items) + "]"
	return JSON.stringify(str(value))


## A list may hold lists of edits. A String is the text of an edit file already.
func write_edits(edits: Variant) -> String:
	if edits is String:
		return edits
	if edits is not Array:
		return write(edits)
	var all := []
	for each: Variant in edits:
		all.append_array(each if each is Array else [each])
	return write(all)
