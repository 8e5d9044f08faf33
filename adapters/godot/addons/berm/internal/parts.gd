@tool
@abstract
extends Node3D
## Holds what a streamer gives: a node for each tile and each chunk of blocks. The library calls the
## methods that end in `_part`.


class Part:
	extends Node3D
	## Where it stands in the world. A Vector2 would be too coarse.
	var east := 0.0
	var north := 0.0


var _terrain: BermTerrain
var _prepared := {}
var _shown := {}
## The tree's signals run the user's code, which may do anything. So parts enter and leave the tree
## only once the library has returned.
var _arriving: Array[Part] = []
var _leaving: Array[Part] = []


func _init(terrain: BermTerrain) -> void:
	_terrain = terrain
	top_level = true
	process_mode = PROCESS_MODE_ALWAYS
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _exit_tree() -> void:
	restart()


## Drops all of its parts. It starts again in its next frame.
func restart() -> void:
	var parts := _prepared.values() + _shown.values() + _leaving
	for list: Variant in [_prepared, _shown, _arriving, _leaving]:
		list.clear()
	for part: Part in parts:
		# A shown one may be in the middle of entering or leaving the tree.
		if part.get_parent():
			part.hide()
			part.set_deferred(&"process_mode", PROCESS_MODE_DISABLED)
			part.queue_free()
		else:
			part.free()


func place_parts() -> void:
	for part: Part in _shown.values():
		_place(part)


func prepare_part(key: Variant, contents: Dictionary) -> void:
	var part := Part.new()
	part.east = contents.east
	part.north = contents.north
	_fill(part, contents)
	_prepared[key] = part


func abandon_part(key: Variant) -> void:
	_prepared[key].free()
	_prepared.erase(key)


func show_part(key: Variant) -> void:
	var part: Part = _prepared[key]
	_prepared.erase(key)
	_shown[key] = part
	_place(part)
	_arriving.append(part)


func remove_part(key: Variant) -> void:
	_arriving.erase(_shown[key])
	_leaving.append(_shown[key])
	_shown.erase(key)


@abstract func _fill(part: Part, contents: Dictionary) -> void


func _settle() -> void:
	while _arriving:
		add_child(_arriving.pop_back())
	while _leaving:
		_leaving.pop_back().free()


func _place(part: Part) -> void:
	part.position = Vector3(part.east - _terrain.origin_east, 0, _terrain.origin_north - part.north)
