@tool
class_name BermSnapshot
extends RefCounted
## A terrain's world at one moment, to ask about.
##
## Get one from [method BermTerrain.get_snapshot]. It never changes, any thread may use it, and it
## answers for any place, whether or not that is drawn. Points are in Godot's global space. A query
## that finds nothing gives an empty Dictionary; one that is wrong also reports a Godot error.

## What a ray can meet. Combine them with [code]|[/code].
enum Meet {
	GROUND = 1,
	STRUCTURES = 2, ## Roads, track, bridges, tunnel linings and walls.
	BLOCKS = 4,
	WATER = 8,
	SOLIDS = 7, ## All but water.
}

## Of a preview: why its edits would be refused, or empty if they would not.
var refusal := ""

var _native := BermNativeSnapshot.new()


## Equal worlds have equal hashes, on every machine.
func get_hash() -> String:
	return _native.content_hash()


## It grows with every change. Give it to [method BermTerrain.get_patch_since] later.
func get_sequence() -> int:
	return _native.sequence()


## The area of x and z that is worth showing: the imported ground, or all that was edited.
func get_content_area() -> Rect2:
	return _native.content_area()


## The names that [method BermEdits.paint] takes.
func get_paint_layers() -> PackedStringArray:
	return PackedStringArray(_native.paint_layers())


## The ground's y above or below a point, or NAN where there is no ground.
func get_height(point: Vector3) -> float:
	var height: Variant = _native.height(point)
	return NAN if height == null else height


## The ground above or below a point: [code]height[/code], [code]normal[/code],
## [code]ground_class[/code], its strongest [code]paint[/code], and [code]is_hole[/code].
func sample(point: Vector3) -> Dictionary:
	return _found(_native.sample(point))


## Where a ray first meets something: [code]position[/code], [code]normal[/code],
## [code]distance[/code] and [code]kind[/code]; and of a structure, its [code]feature[/code] and
## [code]material[/code]. It needs no collision shapes.
func raycast(from: Vector3, direction: Vector3, distance := 100_000.0, meet: int = Meet.SOLIDS) -> Dictionary:
	return _found(_native.raycast(from, direction, distance, meet))


## What a wheel or a foot at a point stands on, on a bridge or in a tunnel too: the first thing down
## from [param step_up] above it. It has the keys of [method raycast].
func get_floor(point: Vector3, step_up := 0.5, meet: int = Meet.SOLIDS) -> Dictionary:
	return _found(_native.floor_under(point, step_up, meet))


## The roads, railways and plates: all of them, or those that reach an area of x and z. Each has its
## [code]name[/code], [code]kind[/code], [code]running[/code], [code]length[/code] and
## [code]area[/code], and its tunnels and bridges in [code]spans[/code].
func get_features(area := Rect2()) -> Array[Dictionary]:
	return _list(_native.features(area.abs()))


## The edit that would lay a feature as it stands. Its points are in Berm's own axes.
func get_feature_edit(feature: String) -> Dictionary:
	var json: Variant = _native.feature_json(feature)
	return {} if json == null else JSON.parse_string(json)


## The earth that a feature moves: [code]cut_m3[/code] and [code]fill_m3[/code].
func get_quantities(feature: String) -> Dictionary:
	return _found(_native.quantities(feature))


## Where a vehicle stands, so many metres from a line's start. With a [param lane], counted from 0 on
## the left, it is on that lane's asphalt or that track's rails. Its [code]transform[/code] has -z
## along the line. It also has [code]position[/code], [code]forward[/code], [code]up[/code],
## [code]station[/code], [code]grade[/code], [code]curvature[/code] and [code]lanes[/code], and a
## [code]span[/code] that is "tunnel", "bridge" or empty.
func get_pose(line: String, distance: float, lane := -1) -> Dictionary:
	var pose := _found(_native.pose(line, distance, lane))
	if pose:
		pose.transform = Transform3D(Basis.looking_at(pose.forward, pose.up), pose.position)
	return pose


## The nearest place to a point on that line, or on any: the [code]line[/code], the
## [code]distance[/code] along it, its [code]position[/code], and the point's [code]offset[/code] to
## the left of it.
func locate(point: Vector3, line := "") -> Dictionary:
	return _found(_native.locate(point, line))


## A river's water at a point: the [code]river[/code], the [code]height[/code] of its surface, its
## [code]velocity[/code], and its [code]rapids[/code] from 0 to 1. Empty where there is none.
func get_flow(point: Vector3) -> Dictionary:
	return _found(_native.flow(point))


## The trees and other instances that are shown in an area of x and z. Each has its [code]id[/code],
## [code]type[/code] and [code]position[/code].
func get_instances(area: Rect2) -> Array[Dictionary]:
	return _list(_native.instances(area.abs()))


static func _found(answer: Variant) -> Dictionary:
	return {} if answer == null else answer


static func _list(answer: Variant) -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	list.assign([] if answer == null else answer)
	return list
