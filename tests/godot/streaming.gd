@tool
extends "suite.gd"


func test_the_tiles_cover_the_view_once_and_an_edit_brings_its_parts() -> void:
	var terrain := add_plain()
	add_camera(Vector3(0, 40, 0))
	await terrain.built
	for at: Vector3 in [Vector3(3, 10, 3), Vector3(-700, 10, 500)]:
		var over := drawn(terrain, "MeshInstance3D").filter(func(node: MeshInstance3D) -> bool: return (node.global_transform * node.custom_aabb.grow(0.1)).has_point(at))
		equal(over.size(), 1)

	var own := StandardMaterial3D.new()
	terrain.structure_materials = {"asphalt": own}
	terrain.apply(BermEdits.road("road", [Vector3(10, 10, 20), Vector3(50, 10, 20)]))
	terrain.finish()
	var roads := drawn(terrain, "MeshInstance3D").filter(func(node: MeshInstance3D) -> bool: return node.material_override == own)
	near((roads[0].global_transform * roads[0].get_aabb()).get_center(), Vector3(30, 10, 20), 0.2)
	terrain.show_preview(terrain.preview(BermEdits.remove("road")))
	terrain.finish()
	check(not drawn(terrain, "MeshInstance3D").any(func(node: MeshInstance3D) -> bool: return node.material_override == own), "the preview is shown")


func test_a_users_scene_stands_for_instances() -> void:
	var model := MeshInstance3D.new()
	model.mesh = BoxMesh.new()
	model.material_override = StandardMaterial3D.new()
	model.position.y = 7
	var scene := PackedScene.new()
	scene.pack(model)
	var terrain := add_plain()
	terrain.instance_scenes = {"mast": scene}
	terrain.apply([{op = "instance_type", name = "mast", kind = "mesh"}, BermEdits.place("mast", Vector3(5, 0, 8))])
	add_camera(Vector3(0, 40, 0))
	terrain.finish()
	var mesh: Mesh = drawn(terrain, "MultiMeshInstance3D")[0].multimesh.mesh
	near(mesh.get_aabb().get_center(), Vector3(0, 7, 0))
	equal(mesh.surface_get_material(0), model.material_override)
	model.free()


func test_a_shift_moves_every_part_and_builds_none() -> void:
	var terrain := add_terrain({view_distance = 1000, origin_east = 3e6})
	var camera := add_camera(Vector3(4000, 200, 0))
	terrain.finish()
	var height := terrain.get_height(camera.position)
	var nodes := drawn(terrain, "GeometryInstance3D")
	var first: Vector3 = nodes[0].global_position
	terrain.origin_shifted.connect(func(by: Vector3) -> void: camera.position -= by)
	terrain.shift_origin(Vector3(4000, 0, -32))
	await steps(5)
	equal(drawn(terrain, "GeometryInstance3D"), nodes)
	near(nodes[0].global_position, first - Vector3(4000, 0, -32))
	equal(terrain.get_height(camera.position), height)


func test_a_handler_may_restart_it_while_its_parts_arrive() -> void:
	var terrain := add_plain()
	add_camera(Vector3(0, 40, 0))
	add_child(CharacterBody3D.new())
	var restarts := {StaticBody3D = 3, MeshInstance3D = 3}
	var restart := func(node: Node) -> void:
		if restarts.get(node.get_class(), 0) > 0:
			restarts[node.get_class()] -= 1
			terrain.saved_edits = PackedByteArray()
	get_tree().node_added.connect(restart)
	while restarts.values().max() > 0:
		await steps(1)
	await terrain.built
	get_tree().node_added.disconnect(restart)
	check(drawn(terrain, "MeshInstance3D"), "it is drawn")


func test_built_follows_a_finish_and_any_edit() -> void:
	var terrain := add_plain()
	add_camera(Vector3(0, 40, 0))
	terrain.finish()
	await terrain.built
	terrain.apply(BermEdits.raise(Vector3(9e4, 0, 0), 5, 1))
	equal(terrain.is_built(), false)
	await terrain.built


func test_freeing_it_in_mid_stream_leaves_nothing() -> void:
	var camera := add_camera(Vector3(0, 1500, 0))
	add_child(RigidBody3D.new())
	var counts: Array[Array] = []
	for frames: int in [9, 0, 1, 4, 20]:
		var terrain := add_terrain({preset = "alpine"})
		for frame in frames:
			camera.position.x += 300
			await get_tree().process_frame
		terrain.apply_async(BermEdits.smooth(Vector3.ZERO, 300))
		terrain.apply_async(BermEdits.smooth(Vector3.ZERO, 300))
		if frames == 4:
			remove_child(terrain)
		terrain.free()
		await steps(5)
		counts.append([Performance.get_monitor(Performance.OBJECT_COUNT), DirAccess.get_directories_at("/proc/self/task").size()])
	equal(counts[-1], counts[0])
