@tool
extends "suite.gd"


func test_a_river_flows_in_godots_axes() -> void:
	var terrain := add_plain()
	terrain.apply(BermEdits.river("brook", [Vector3(0, 9, 0), Vector3(0, 8, -100)], 6))
	# Levels are whole millimetres, and a stretch falls about 30, so its speed is within a sixtieth.
	near(terrain.get_snapshot().get_flow(Vector3(0, 0, -50)).velocity, Vector3(0, 0, -2.5), 2.5 / 60)
	check(terrain.get_snapshot().get_flow(Vector3(50, 0, -50)).is_empty(), "it is dry there")


func test_a_cutting_lies_where_godots_axes_say() -> void:
	var terrain := add_plain({origin_east = 500_000.0, origin_north = 5_000_000.0})
	terrain.apply(BermEdits.railway("line", [Vector3(0, 4, 30), Vector3(200, 4, 30)]))
	var ground := terrain.get_snapshot()
	near(ground.get_height(Vector3(100, 0, 37)), 6)
	near(ground.get_height(Vector3(100, 0, -30)), 10)
	near(ground.sample(Vector3(100, 0, 37.5)).normal, Vector3(0, 3, -2).normalized())
	near(ground.raycast(Vector3(100, 7, 30), Vector3.BACK).position, Vector3(100, 7, 38.5))
	equal(ground.raycast(Vector3(100, 7, 30), Vector3.UP), {})
	equal(ground.get_floor(Vector3(100, 6, 30)).feature, "line")
	var pose := ground.get_pose("line", 50)
	near(pose.transform * Vector3.FORWARD, Vector3(51, 4, 30))
	var place := ground.locate(Vector3(70, 0, 21))
	near(Vector3(place.distance, place.offset, 0), Vector3(70, 9, 0))
	near(ground.get_quantities("line").cut_m3, 200 * 6 * (8 + 1.5 * 6), 3000)
	equal(ground.get_feature_edit("line").points[1], [500_200.0, 4_999_970.0, 4.0])
	equal(ground.get_features(Rect2(0, -500, 9, 9)).size(), 0)

	terrain.shift_origin(Vector3(1000.9, 0, 1000.1))
	terrain.apply(BermEdits.blocks(Vector3i(2, 20, -5), Vector3i(2, 20, -5), "stone"))
	near(terrain.get_snapshot().raycast(Vector3(2.05, 30, -4.95), Vector3.DOWN).position.y, 21)


func test_a_preview_changes_nothing_and_a_stroke_is_one_step() -> void:
	var terrain := add_plain()
	var before := terrain.get_snapshot().get_hash()
	near(terrain.preview(BermEdits.raise(Vector3.ZERO, 9, 2)).get_height(Vector3.ZERO), 12)
	check("nothing" in terrain.preview(BermEdits.remove("nothing")).refusal, "a preview says why it is refused")
	terrain.begin_stroke("mound")
	for dab in 3:
		terrain.apply(BermEdits.raise(Vector3.ZERO, 9, 1))
	terrain.end_stroke()
	equal(terrain.get_history().undo, ["mound"])
	terrain.undo()
	equal(terrain.get_snapshot().get_hash(), before)
	terrain.redo()
	near(terrain.get_height(Vector3.ZERO), 13)


func test_edits_on_another_thread_keep_their_order_and_are_announced() -> void:
	var terrain := add_plain()
	var areas: Array[Rect2] = []
	terrain.changed.connect(func(area: Rect2, what: int) -> void: if what & BermTerrain.Changed.HEIGHTS: areas.append(area))
	var at := Vector3(300, 20, 700)
	terrain.apply_async(BermEdits.flatten(at, 200))
	terrain.apply_async(BermEdits.raise(at, 9, 1))
	terrain.apply(BermEdits.raise(at, 9, 2))
	near(terrain.get_height(at), 23)
	check((await terrain.apply_async(BermEdits.raise(at, 9, 4))).changed, "it has changed")
	near(terrain.get_height(at), 27)
	await steps(3)
	check(areas and areas[-1].has_point(Vector2(300, 700)), "the signal names the place")


func test_a_patch_brings_another_terrain_up_to_date() -> void:
	var server := add_terrain()
	var client := add_terrain()
	var sequence := server.get_snapshot().get_sequence()
	server.apply([BermEdits.crater(Vector3.ZERO, 9, 3), BermEdits.road("road", [Vector2(0, 50), Vector2(300, 50)])])
	check(client.apply_patch(server.get_patch_since(sequence)).ok, "the patch is taken")
	equal(client.get_snapshot().get_hash(), server.get_snapshot().get_hash())


func test_the_forest_follows_a_crater() -> void:
	var terrain := add_plain({origin_east = -49e6})
	var area := Rect2(-40, -40, 80, 80)
	terrain.apply([{op = "instance_type", name = "pine"}, {op = "scatter", type = "pine", spacing = 2, area = area}])
	terrain.apply(BermEdits.crater(Vector3.ZERO, 20, 5))
	var trees := terrain.get_snapshot().get_instances(area)
	check(trees.any(func(tree: Dictionary) -> bool: return tree.position.y < 9.9), "some have sunk")
	for tree in trees:
		check(tree.position.slide(Vector3.UP).length() > 15.9, "none is in the bowl")
		near(tree.position.y, terrain.get_height(tree.position))
	terrain.apply({op = "erase", ids = trees.map(func(tree: Dictionary) -> int: return tree.id)})
	equal(terrain.get_snapshot().get_instances(area).size(), 0)


func test_an_actor_follows_a_slope_an_edit_and_a_bridge() -> void:
	var terrain := add_plain()
	var span := {kind = "bridge", from = 0, to = 100}
	terrain.apply(BermEdits.road("deck", [Vector3(0, 30, 99), Vector3(100, 30, 99)], {spans = [span]}))
	terrain.apply({op = "ramp", from = Vector3(0, 10, 0), to = Vector3(40, 20, 0), radius = 9, hardness = 1})
	var body := Node3D.new()
	var actor := BermActor.new()
	actor.leans = true
	actor.height = 1
	body.add_child(actor)
	add_child(body)
	body.position = Vector3(20, -50, 0)
	await steps(3)
	near(body.position.y, 16)
	near(body.basis.y, Vector3(-1, 4, 0).normalized())
	near(body.basis.z, Vector3.BACK)
	terrain.undo()
	await steps(3)
	near(body.position.y, 11)
	body.position = Vector3(50, 31, 99)
	await steps(3)
	near(body.position.y, 31, 0.2)


func test_what_is_refused_is_a_godot_error_and_changes_nothing() -> void:
	var terrain := add_plain()
	var before := terrain.get_snapshot().get_hash()
	var result := terrain.apply([BermEdits.raise(Vector3.ZERO, 9, 1), BermEdits.remove("lane")])
	reported("lane")
	equal([result.ok, result.code], [false, "not_found"])
	for pair: Array in [[{op = "sea", level = NAN}, "level"], [BermEdits.raise(Vector3.INF, 9, 1), "at"], [self, "edit"], ["{", "Berm"]]:
		terrain.apply(pair[0])
		reported(pair[1])
	await terrain.apply_async({op = "dig"})
	reported("dig")
	terrain.undo()
	reported("nothing to undo")
	terrain.apply_patch(PackedByteArray([1, 2, 3]))
	reported("patch")
	equal(terrain.get_snapshot().get_pose("lane", 0), {})
	reported("lane")
	equal(terrain.get_snapshot().get_hash(), before)


func test_a_missing_or_damaged_world_is_a_godot_error() -> void:
	var bytes := add_plain().to_bytes()
	FileAccess.open("user://half.berm", FileAccess.WRITE).store_buffer(bytes.slice(0, bytes.size() >> 1))
	add_camera(Vector3.ZERO)
	for settings: Dictionary in [{file = "res://lost.berm"}, {file = "user://half.berm"}, {preset = "alps"}]:
		var terrain := add_terrain(settings)
		await steps(3)
		reported(settings.values()[0])
		check(is_nan(terrain.get_height(Vector3.ZERO)), "it has no ground")
		terrain.apply(BermEdits.raise(Vector3.ZERO, 9, 1))
		reported("has no world")
		check(terrain._get_configuration_warnings(), "the editor shows a warning")


func test_a_scene_keeps_its_edits_even_while_its_file_is_missing() -> void:
	FileAccess.open("user://vallée.berm", FileAccess.WRITE).store_buffer(add_terrain({world_seed = 3}).to_bytes())
	var terrain := add_terrain({file = "user://vallée.berm"})
	terrain.apply([BermEdits.crater(Vector3.ZERO, 9, 3), BermEdits.railway("line", [Vector2(0, 50), Vector2(300, 50)])])
	var wanted := terrain.get_snapshot().get_hash()
	equal(_saved_and_loaded(terrain).get_snapshot().get_hash(), wanted)

	DirAccess.rename_absolute("user://vallée.berm", "user://moved.berm")
	var lost := _saved_and_loaded(terrain)
	lost.open()
	reported("vallée")
	var found := _saved_and_loaded(lost)
	found.open()
	reported("vallée")
	found.file = "user://moved.berm"
	equal(found.get_snapshot().get_hash(), wanted)


func test_edits_outlast_a_save_in_mid_stroke_and_a_visit_to_another_world() -> void:
	var terrain := add_terrain()
	terrain.apply(BermEdits.road("road", [Vector2(0, 50), Vector2(300, 50)]))
	terrain.begin_stroke("mound")
	terrain.apply(BermEdits.raise(Vector3.ZERO, 9, 1))
	var wanted := terrain.get_snapshot().get_hash()
	var other := add_terrain()
	var areas: Array[Rect2] = []
	other.changed.connect(func(area: Rect2, _what: int) -> void: areas.append(area))
	other.open()
	other.saved_edits = terrain.saved_edits
	equal(other.get_snapshot().get_hash(), wanted)
	await steps(3)
	check(areas and areas[0].has_point(Vector2.ZERO), "loading is announced")

	other.world_seed = 1
	equal(other.get_snapshot().get_features().size(), 0)
	other.world_seed = 0
	equal(other.get_snapshot().get_hash(), wanted)


func _saved_and_loaded(terrain: BermTerrain) -> BermTerrain:
	var scene := PackedScene.new()
	scene.pack(terrain)
	ResourceSaver.save(scene, "user://saved.tscn")
	var again: BermTerrain = ResourceLoader.load("user://saved.tscn", "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	add_child(again)
	return again
