@tool
@icon("icon.svg")
class_name BermTerrain
extends Node3D
## Endless or real ground, with its trees, roads, railways and water, that a game can change.
##
## It streams round the camera, and has collision near the bodies that move. Change it with
## [method apply], and ask about it with [method get_snapshot].
## [codeblock]
## var hit := terrain.get_snapshot().raycast(muzzle, direction)
## if hit:
##	 terrain.apply(BermEdits.crater(hit.position, 8.0, 3.0))
## [/codeblock]
## It works in global space, and its own transform has no effect: see [method shift_origin].

## An area of x and z has changed. [param what] has bits of [enum Changed].
signal changed(area: Rect2, what: int)
## All of the view has been built, after a start, a move or an edit.
signal built
## The origin has been shifted. Take [param by] from the positions of your own nodes.
signal origin_shifted(by: Vector3)

enum Changed {
	HEIGHTS = 1,
	PAINT = 2,
	GROUND_CLASS = 4,
	HOLES = 8,
	FEATURES = 16,
	COVER = 32,
	WATER = 64,
	INSTANCES = 256,
	BLOCKS = 512,
}

## Every terrain is in this group of nodes.
const GROUP := &"berm_terrains"

const _Collision := preload("internal/collision.gd")
const _EditQueue := preload("internal/edit_queue.gd")
const _EditText := preload("internal/edit_text.gd")
const _View := preload("internal/view.gd")

## The properties that say what world it is.
const _SOURCE: Array[StringName] = [&"file", &"preset", &"world_seed", &"spacing", &"foliage"]

## A world to show in place of a new one. It is only read: edits are saved with the scene.
@export_file_path("*.berm") var file := "":
	set(value):
		file = _source_set(file, value)
## A preset's name, or a recipe in JSON. Once there are edits, the editor locks this and all else
## that makes the ground, since they belong to this very ground. A script that changes one opens
## another world, and gets this one's edits back if it returns to it.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "hills,alpine,rooms,flat") var preset := "hills":
	set(value):
		preset = _source_set(preset, value)
## Each gives other ground.
@export var world_seed := 0:
	set(value):
		world_seed = _source_set(world_seed, value)
## Between the ground's vertices at full detail.
@export_range(0.1, 16, 0.05, "or_greater", "suffix:m") var spacing := 1.0:
	set(value):
		spacing = _source_set(spacing, value)
## Whether woods, bushes and boulders grow on a new world.
@export var foliage := true:
	set(value):
		foliage = _source_set(foliage, value)

@export_group("Origin", "origin_")
## Where Godot's zero lies in the world. Keep it near the action, so that floats stay exact. Changing
## it builds nothing again.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var origin_east := 0.0:
	set(value):
		origin_east = value
		_place_origin()
## North is Godot's -z.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var origin_north := 0.0:
	set(value):
		origin_north = value
		_place_origin()

@export_group("View")
## The ground is detailed round this. By default it is the viewport's camera, or the editor's.
@export var camera: Camera3D
## Nothing is built beyond this. Give your camera as great a [member Camera3D.far].
@export_range(100, 100_000, 100, "exp", "suffix:m") var view_distance := 20_000.0:
	set(value):
		view_distance = value
		_view.restart()
## The ground is drawn within this many pixels of its true height. More is faster.
@export_range(0.5, 16, 0.1) var pixel_error := 2.0
## How far trees and other instances are shown; 0 for none.
@export_range(0, 20_000, 50, "suffix:m") var instance_distance := 3000.0:
	set(value):
		instance_distance = value
		_view.restart()
## Beyond this, foliage thins out.
@export_range(50, 20_000, 50, "suffix:m") var instance_full_distance := 1000.0:
	set(value):
		instance_full_distance = value
		_view.restart()
## How far roads, track, bridges and tunnels are shown; 0 for none.
@export_range(0, 100_000, 50, "suffix:m") var structure_distance := 5000.0:
	set(value):
		structure_distance = value
		_view.restart()

@export_group("Look")
## In place of Berm's own. Its shader must include [code]shaders/tile.gdshaderinc[/code].
@export var ground_material: ShaderMaterial
## In place of Berm's own.
@export var water_material: Material:
	set(value):
		water_material = value
		_view.restart()
## In place of Berm's own, by name: ballast, sleeper, rail, asphalt, marking, masonry, concrete and
## lining. Structures have no UVs, so use a triplanar one. Assign it again after you change it.
@export var structure_materials: Dictionary[String, Material] = {}:
	set(value):
		structure_materials = value
		_view.restart()
## Scenes whose meshes are drawn for instances, by type: "conifer", "broadleaf", "bush", "rock" or one
## of your own. Assign it again after you change it.
@export var instance_scenes: Dictionary[String, PackedScene] = {}:
	set(value):
		instance_scenes = value
		_view.restart()

@export_group("Collision", "collision_")
## There is collision round each of these. If there are none, there is round every [RigidBody3D] and
## [CharacterBody3D].
@export var collision_bodies: Array[Node3D] = []
## How far round them; 0 for no collision.
@export_range(0, 500, 1, "suffix:m") var collision_distance := 32.0
## The layers of the terrain's static bodies.
@export_flags_3d_physics var collision_layer := 1:
	set(value):
		collision_layer = value
		_collision.restart()
## Their friction and bounce.
@export var collision_material: PhysicsMaterial:
	set(value):
		collision_material = value
		_collision.restart()

## What differs from the world as it was opened. The scene stores it, and so may a saved game: setting
## it opens the same world again, with those edits and no undo steps.
@export_storage var saved_edits := PackedByteArray():
	get:
		return _current_edits()
	set(value):
		_close()
		_left_edits.erase(_source())
		_given_edits = value

## The time that it has taken of the main thread in all, in microseconds.
var busy_usec := 0

var _world: BermNativeWorld
var _opening: BermResult
var _opened_hash := ""
var _given_edits := PackedByteArray()
## Of each world that it has left, by its source.
var _left_edits: Dictionary[Array, PackedByteArray] = {}
var _is_replaced := false
var _snapshot: BermSnapshot
var _queue := _EditQueue.new()
var _view := _View.new(self)
var _collision := _Collision.new(self)


func _init() -> void:
	add_to_group(GROUP)
	add_child(_view, false, INTERNAL_MODE_FRONT)
	add_child(_collision, false, INTERNAL_MODE_FRONT)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_queue.abandon()


func _validate_property(property: Dictionary) -> void:
	if property.name in [&"position", &"rotation", &"scale", &"rotation_edit_mode", &"rotation_order", &"top_level"]:
		property.usage &= ~PROPERTY_USAGE_EDITOR
	elif property.name in _SOURCE and (_has_edits() or (file and property.name != &"file")):
		property.usage |= PROPERTY_USAGE_READ_ONLY


func _get_configuration_warnings() -> PackedStringArray:
	return [] if _opening == null or _opening.ok else [_opening.error]


## Opens the world, if that has not been tried yet. All other calls do so themselves, so you need this
## only to learn whether it worked.
func open() -> BermResult:
	if _opening:
		return _opening
	_world = BermNativeWorld.new()
	var outcome := _open_source()
	if outcome.has("error"):
		var with_edits := " with its saved edits" if _stored_edits() else ""
		outcome.error = "could not open %s%s: %s" % [file if file else "the preset", with_edits, outcome.error]
	_opening = _reported(outcome)
	_place_origin()
	_opened_hash = get_snapshot().get_hash()
	update_configuration_warnings()
	return _opening


## The world as it is now.
func get_snapshot() -> BermSnapshot:
	open()
	if _snapshot == null:
		_snapshot = BermSnapshot.new()
		_snapshot._native.take(_world)
	return _snapshot


## The ground's y above or below a point, or NAN where there is no ground.
func get_height(point: Vector3) -> float:
	return get_snapshot().get_height(point)


## Makes an edit of [BermEdits], or all of an Array of them, as one undo step. A String is the text of
## an edit file. Collision follows before the next physics step, and the picture within a few frames.
func apply(edits: Variant, label := "") -> BermResult:
	return _reported(_writer().apply(_text_of(edits), label))


## As [method apply], on another thread: [code]var result := await terrain.apply_async(edit)[/code].
## Edits are made in the order of their calls, so other changes wait for these.
func apply_async(edits: Variant, label := "") -> BermResult:
	return _reported(await _enqueue(edits, label))


## The world as some edits would leave it, which is not changed. If they would be refused, it has a
## [member BermSnapshot.refusal], and no error is reported.
func preview(edits: Variant) -> BermSnapshot:
	var ghost := BermSnapshot.new()
	ghost.refusal = ghost._native.preview(get_snapshot()._native, _text_of(edits)).get("error", "")
	return ghost


## Draws a preview in place of the world, or with null the world again. Collision stays the world's.
func show_preview(ghost: BermSnapshot) -> void:
	_view.show_preview(ghost)


## Edits from here to [method end_stroke] each show at once, and together are one undo step.
func begin_stroke(label: String) -> BermResult:
	return _reported(_writer().begin_stroke(label))


## Ends the stroke.
func end_stroke() -> BermResult:
	return _reported(_writer().end_stroke())


## Ends the stroke by taking all of it back.
func cancel_stroke() -> BermResult:
	return _reported(_writer().cancel_stroke())


## Takes back the last step, with its trees.
func undo() -> BermResult:
	return _reported(_writer().undo())


## Makes again the step that was last undone.
func redo() -> BermResult:
	return _reported(_writer().redo())


## The labels of the steps in [code]undo[/code] and [code]redo[/code], the next of each first.
func get_history() -> Dictionary:
	return _writer().history() if open().ok else {undo = [], redo = []}


## What another player needs, who has this world as it was at a [method BermSnapshot.get_sequence].
func get_patch_since(sequence: int) -> PackedByteArray:
	return _bytes(_writer().patch_since(sequence))


## Takes such a patch, as one undo step.
func apply_patch(patch: PackedByteArray) -> BermResult:
	return _reported(_writer().apply_patch(patch))


## The whole world as the bytes of a .berm file, which Berm's other programs open.
func to_bytes() -> PackedByteArray:
	return _bytes(_writer().to_bytes())


## Makes the point [param by] Godot's zero, in x and z, and builds nothing again. It is rounded to
## whole metres, so that blocks keep to Godot's grid: [signal origin_shifted] gives it so.
func shift_origin(by: Vector3) -> void:
	by = by.round()
	origin_east += by.x
	origin_north -= by.z
	origin_shifted.emit(Vector3(by.x, 0, by.z))


## Brings collision up to date now, as it is before each physics step. Call it if you move a body far
## and then slide it or cast rays within the same step.
func update_collision() -> void:
	_collision.update()


## Builds all of the view before it returns, as behind a loading screen.
func finish() -> void:
	_view.tick(-1.0)


## Whether the view has nothing left to build.
func is_built() -> bool:
	return _view.is_built


func _open_source() -> Dictionary:
	if file.is_empty():
		return _world.create(preset, world_seed, spacing, foliage, _stored_edits())
	var bytes := FileAccess.get_file_as_bytes(file)
	var problem := FileAccess.get_open_error()
	if problem != OK:
		return {error = error_string(problem), code = "not_found" if problem == ERR_FILE_NOT_FOUND else "io"}
	return _world.open(bytes, _stored_edits())


## Edits that a world could not take are kept, for when its file has been found again.
func _source_set(old: Variant, value: Variant) -> Variant:
	if old != value:
		if _opening and _opening.ok:
			_left_edits[_source()] = _current_edits()
			_given_edits = PackedByteArray()
		_close()
		if Engine.is_editor_hint() and value is String:
			notify_property_list_changed()
	return value


func _close() -> void:
	_queue.wait_for_all()
	_is_replaced = _is_replaced or _opening != null
	_view.show_preview(null)
	_world = null
	_opening = null
	_snapshot = null
	_view.restart()
	_collision.restart()


## Apart from the coroutine, which would keep the world if this node were freed while it waits.
func _enqueue(edits: Variant, label: String) -> Signal:
	open()
	return _queue.add(Callable(_world, &"apply").bind(_text_of(edits), label))


func _writer() -> BermNativeWorld:
	open()
	_queue.wait_for_all()
	return _world


func _reported(outcome: Dictionary) -> BermResult:
	var result := BermResult.new(outcome)
	_snapshot = null
	_view.expect_work()
	if not result.ok:
		push_error("Berm: " + result.error)
	return result


func _text_of(edits: Variant) -> String:
	return _EditText.new(origin_east, origin_north).write_edits(edits)


func _source() -> Array:
	return _SOURCE.map(get)


func _stored_edits() -> PackedByteArray:
	return _given_edits if _given_edits else _left_edits.get(_source(), PackedByteArray())


func _has_edits() -> bool:
	if _opening == null or not _opening.ok:
		return _opening == null and not _stored_edits().is_empty()
	return not _stored_edits().is_empty() or get_snapshot().get_hash() != _opened_hash


func _current_edits() -> PackedByteArray:
	var edits: Variant = _writer().saved_edits() if _opening and _opening.ok else null
	return _stored_edits() if edits == null else edits


## It has what another thread has just made.
func _newest_snapshot() -> BermSnapshot:
	_snapshot = null
	return get_snapshot()


func _place_origin() -> void:
	if _world:
		_world.set_origin(origin_east, origin_north)
	_view.place_parts()
	_collision.place_parts()


## The view calls it once a frame.
func _announce(is_newly_built: bool) -> void:
	open()
	var entries: Array = _world.changes() if _opening.ok else []
	if _is_replaced:
		_is_replaced = false
		entries.push_front({area = Rect2().grow(1e8), what = 0xFFFF})
	if entries:
		_snapshot = null
	for entry: Dictionary in entries:
		changed.emit(entry.area, entry.what)
	if is_newly_built:
		built.emit()


static func _bytes(answer: Variant) -> PackedByteArray:
	return PackedByteArray() if answer == null else answer
