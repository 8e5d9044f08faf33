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


func _init(terrain: BermTerrain) -> void:
	_terrain = terrain
	top_level = true
	process_mode = PROCESS_MODE_ALWAYS
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _exit_tree() -> void:
	restart()


## Drops all of its parts. It starts again in its next frame.
func restart() -> void:
	for parts: Dictionary in [_prepared, _shown]:
		for part: Part in parts.values():
			# A shown one may be in the middle of leaving the tree.
			if part.get_parent():
				part.hide()
				part.process_mode = PROCESS_MODE_DISABLED
				part.queue_free()
			else:
				part.free()
		parts.clear()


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
	add_child(part)


func remove_part(key: Variant) -> void:
	_shown[key].free()
	_shown.erase(key)


@abstract func _fill(part: Part, contents: Dictionary) -> void


func _place(part: Part) -> void:
	part.position = Vector3(part.east - _terrain.origin_east, 0, _terrain.origin_north - part.north)
