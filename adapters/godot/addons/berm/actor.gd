@tool
@icon("icon.svg")
class_name BermActor
extends Node
## Makes its parent, which is any [Node3D], follow the ground.
##
## Move the parent in x and z, and this gives it its y, also when the ground under it is edited. It
## needs no physics, and works in the editor too.

## By default it is the first in the scene.
@export var terrain: BermTerrain
## How far above the ground the parent's origin is kept.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var height := 0.0
## Whether the parent leans with the ground. It keeps its heading.
@export var leans := false
## Whether it stands on roads, bridges and blocks too, and goes through tunnels.
@export var on_structures := true
## The highest step onto those that it takes.
@export_range(0, 10, 0.05, "suffix:m") var step_up := 1.0

var _found: BermTerrain


func _enter_tree() -> void:
	# After whatever moves the parent.
	process_priority = 1000


func _process(_delta: float) -> void:
	follow()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is Node3D else ["A BermActor moves its parent, which must be a Node3D."]


## Puts the parent on the ground now. It is called in every frame.
func follow() -> void:
	var body := get_parent() as Node3D
	if not is_instance_valid(terrain) and not (is_instance_valid(_found) and _found.is_inside_tree()):
		_found = get_tree().get_first_node_in_group(BermTerrain.GROUP)
	var own := terrain if is_instance_valid(terrain) else _found
	if body == null or own == null:
		return
	var footing := _footing(own.get_snapshot(), body.global_position + height * Vector3.DOWN)
	if footing.is_empty():
		return
	if not is_equal_approx(body.global_position.y, footing.height + height):
		body.global_position.y = footing.height + height
	var basis := body.global_basis
	if leans and not basis.y.normalized().is_equal_approx(footing.normal):
		# The part of its forward direction that is seen from above stays as it is.
		var right := basis.z.cross(Vector3.DOWN)
		var back := right.cross(footing.normal)
		body.global_basis = Basis.looking_at(-back, footing.normal).scaled_local(basis.get_scale())


## What is under a point; or the ground above it, if it has been buried.
func _footing(ground: BermSnapshot, at: Vector3) -> Dictionary:
	var under := ground.get_floor(at, step_up) if on_structures else {}
	return {height = under.position.y, normal = under.normal} if under else ground.sample(at)
