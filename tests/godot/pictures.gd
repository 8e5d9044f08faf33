@tool
extends "suite.gd"
## These need a display. Each saves its picture in the folder that PICTURES names.


func test_each_part_is_drawn_in_its_place_far_from_the_origin() -> void:
	var terrain := add_plain({origin_east = 500_000.0, origin_north = 5_000_000.0})
	terrain.apply([
		BermEdits.lake("pond", [Vector2(-60, -35), Vector2(-40, -35), Vector2(-40, -15), Vector2(-60, -15)], 12),
		BermEdits.blocks(Vector3i(-5, 10, -30), Vector3i(5, 11, -20), "#e02020"),
		BermEdits.hole(Vector3(50, 0, -25), 9),
		BermEdits.paint(Vector3(-50, 0, 25), 9, "snow", 1, {hardness = 1}),
		BermEdits.road("road", [Vector3(0, 10, 5), Vector3(0, 10, 45)], {lanes = 3}),
		{op = "instance_type", name = "boulder", model = "rock", kind = "mesh"},
		BermEdits.place("boulder", Vector3(50, 0, 25), {scale = 12}),
	])
	_look_down()
	var seen := await _colours(terrain, "parts")
	check(seen[0].b > seen[0].r and seen[0].v < 0.5, "the pond is dark blue: %s" % seen[0])
	check(seen[1].r > 2 * seen[1].g, "the blocks are red: %s" % seen[1])
	equal(seen[2], Color.MAGENTA)
	check(seen[3].v > 0.8 and seen[3].s < 0.15, "the snow is white: %s" % seen[3])
	check(seen[4].v < 0.5 and seen[4].s < 0.25, "the road is dark grey: %s" % seen[4])
	check(seen[5].s < 0.25, "the boulder is grey: %s" % seen[5])
	terrain.undo()
	for colour in await _colours(terrain, "undone"):
		check(colour.g > colour.r and colour.g > colour.b + 0.05, "it is grass again: %s" % colour)


func test_a_worlds_own_textures_and_models_are_drawn() -> void:
	var terrain := add_terrain({file = "res://art.berm", view_distance = 1000})
	_look_down()
	var seen := await _colours(terrain, "art")
	check(seen[0].b > 3 * seen[0].g, "the grass is blue: %s" % seen[0])
	check(seen[1].r > 3 * seen[1].b, "an awning is red: %s" % seen[1])
	check(seen[2].b > 3 * seen[2].r, "the ground shows through its clear half: %s" % seen[2])
	check(seen[4].g > 3 * seen[4].r, "the road is green: %s" % seen[4])
	terrain.apply({op = "material", name = "grass", albedo = "#dc0000"})
	seen = await _colours(terrain, "art-changed")
	check(seen[0].r > 3 * seen[0].b, "the grass is red: %s" % seen[0])


func test_the_manuals_material_takes_the_place_of_berms_and_is_followed() -> void:
	var terrain := add_plain({ground_material = ShaderMaterial.new()})
	terrain.ground_material.shader = load("res://manual.gdshader")
	terrain.apply(BermEdits.hole(Vector3(50, 0, -25), 9))
	_look_down()
	await _colours(terrain, "material")
	terrain.ground_material.set_shader_parameter(&"level_colour", Color.BLUE)
	var seen := await _colours(terrain, "material")
	check(seen[0].b > 0.8 and seen[0].g < 0.1, "the ground is blue: %s" % seen[0])
	equal(seen[2], Color.MAGENTA)


func _look_down() -> void:
	var camera := add_camera(Vector3(0, 210, 0))
	camera.rotation.x = -PI / 2
	camera.fov = rad_to_deg(2 * atan(0.25))
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.MAGENTA
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	var sun := DirectionalLight3D.new()
	sun.rotation.x = -1.1
	add_child(sun)


## At six places, in two rows.
func _colours(terrain: BermTerrain, picture: String) -> Array[Color]:
	terrain.finish()
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	image.save_png(OS.get_environment("PICTURES").path_join(picture + ".png"))
	var colours: Array[Color] = []
	for z: float in [-25, 25]:
		for x: float in [-50, 0, 50]:
			colours.append(image.get_pixelv(get_viewport().get_camera_3d().unproject_position(Vector3(x, 10, z))))
	return colours
