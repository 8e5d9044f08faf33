@tool
extends "suite.gd"
## It is run from an exported pack, away from the project.


func test_a_world_opens_from_inside_the_pack() -> void:
	var terrain := add_terrain({file = "res://world.berm", view_distance = 1000})
	equal(terrain.get_snapshot().get_hash(), "b6607b50789a3d57f974b135f9a6f8ad")
	add_camera(Vector3(100, 150, -100))
	terrain.finish()
	check(drawn(terrain, "MeshInstance3D"), "it is streamed")


func test_the_manuals_script_lays_a_railway_and_runs_along_it() -> void:
	var main := Node3D.new()
	var terrain := BermTerrain.new()
	terrain.name = "BermTerrain"
	terrain.view_distance = 1000
	main.add_child(terrain)
	main.set_script(load("res://manual.gd"))
	add_child(main)
	await steps(120)
	var place := terrain.get_snapshot().locate(get_viewport().get_camera_3d().global_position)
	near(place.offset, 0, 0.01)
	check(place.distance > 30, "the camera has moved along it")
