@tool
class_name BermEdits
extends Object
## Makes the usual edits, for [method BermTerrain.apply].
##
## An edit is a Dictionary with the keys of Berm's edit files, so [param more] may add any other key,
## and you can write any other edit by hand. In one, a [Vector3] is a point in Godot's global space,
## a [Vector2] its x and z, a [Rect2] an area of x and z, and a [Vector3i] a block. An Array of numbers
## is in Berm's own axes. Lengths are metres, and heights are Godot's y.


## Raises the ground under a round brush, or lowers it if [param amount] is negative.
static func raise(at: Vector3, radius: float, amount: float, more := {}) -> Dictionary:
	return more.merged({op = "raise", at = at, radius = radius, amount = amount})


## [param strength] is from 0 to 1.
static func smooth(at: Vector3, radius: float, strength := 1.0, more := {}) -> Dictionary:
	return more.merged({op = "smooth", at = at, radius = radius, strength = strength})


## Levels the ground to the height of [param at].
static func flatten(at: Vector3, radius: float, strength := 1.0, more := {}) -> Dictionary:
	return more.merged({op = "flatten", at = at, radius = radius, height = at.y, strength = strength})


## Paints one of [method BermSnapshot.get_paint_layers], such as "dirt", "rock", "sand" or "snow".
static func paint(at: Vector3, radius: float, layer: String, strength := 1.0, more := {}) -> Dictionary:
	return more.merged({op = "paint", at = at, radius = radius, layer = layer, strength = strength})


## Opens a hole in the ground, for the picture, rays and collision alike.
static func hole(at: Vector3, radius: float, more := {}) -> Dictionary:
	return more.merged({op = "hole", at = at, radius = radius})


## A bowl of bare earth. The trees within it go, and those round it follow the ground.
static func crater(at: Vector3, radius: float, depth: float) -> Array[Dictionary]:
	return [
		raise(at, radius, -depth, {hardness = 0.1}),
		paint(at, 1.1 * radius, "dirt"),
		{op = "erase", at = at, radius = 0.8 * radius},
	]


## Lays a road, or replaces the feature of that name. It gets tunnels and bridges where it needs them.
## Through [Vector2] points it is fitted to the ground. A [Vector3] gives its height there, as where it
## should meet another line.
static func road(name: String, points: Array, more := {}) -> Dictionary:
	var usual := {lanes = 2, half_width = 5, curve_radius = 60}
	return _line(name, points, {max_grade = 0.1, vertical_radius = 300}, more.merged(usual))


## As [method road], for a railway of one track.
static func railway(name: String, points: Array, more := {}) -> Dictionary:
	return _line(name, points, {max_grade = 0.035}, more.merged({curve_radius = 300}))


## Takes away a road, a railway or a plate, and gives back the ground and the trees.
static func remove(name: String) -> Dictionary:
	return {op = "remove", name = name}


## Fills a polygon with water up to a height.
static func lake(name: String, polygon: Array, level: float) -> Dictionary:
	return {op = "lake", name = name, polygon = polygon, level = level}


## Lays a river from its source to its mouth. Points that are Vector2s are fitted to the ground.
static func river(name: String, points: Array, width: float, more := {}) -> Dictionary:
	return more.merged({op = "river", name = name, points = points, width = width})


## Cuts channels and lays fans, as rain would.
static func erode(at: Vector3, radius: float, more := {}) -> Dictionary:
	return more.merged({op = "erode", at = at, radius = radius})


## Stands an instance on the ground. Define its type first, with an "instance_type" edit.
static func place(type: String, at: Vector3, more := {}) -> Dictionary:
	return more.merged({op = "place", type = type, at = at})


## Fills a box with blocks, from one corner's block to the other's. The type "air" takes them away.
static func blocks(from: Vector3i, to: Vector3i, type: String) -> Dictionary:
	return {op = "blocks", from = from, to = to, type = type}


static func _line(name: String, points: Array, profile: Dictionary, more: Dictionary) -> Dictionary:
	var edit := more.merged({op = "corridor", name = name, points = points, spans = "auto"})
	var is_in_plan := points.any(func(point: Variant) -> bool: return point is Vector2)
	return edit.merged({profile = profile}) if is_in_plan and not edit.has("levels") else edit
