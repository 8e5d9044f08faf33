@tool
extends "suite.gd"


func test_a_ball_rests_on_the_ground_and_drops_into_a_new_crater() -> void:
	var terrain := add_terrain({origin_east = 2e6})
	var at := Vector3(30.3, 0, -70.6)
	at.y = terrain.get_height(at)
	terrain.apply(BermEdits.flatten(at, 40))
	var ball := _add_ball(at + 2 * Vector3.UP)
	await steps(240)
	near(ball.position.y - 0.5, terrain.get_height(ball.position), 0.025)
	check(ball.sleeping, "it has come to rest")
	await terrain.apply_async(BermEdits.crater(at, 9, 4))
	await steps(240)
	near(ball.position.y - 0.5, at.y - 4, 0.05)

	terrain.origin_shifted.connect(func(by: Vector3) -> void: ball.position -= by)
	terrain.shift_origin(Vector3(500, 0, 500))
	await steps(60)
	near(ball.position.y - 0.5, at.y - 4, 0.05)


func test_a_body_that_jumps_far_finds_ground_in_its_first_step() -> void:
	var terrain := add_plain()
	var ball := _add_ball(Vector3(0, 10.5, 0))
	await steps(5)
	ball.position = Vector3(3000, 10.6, 3000)
	ball.linear_velocity = 15 * Vector3.DOWN
	await steps(30)
	near(ball.position.y, 10.5, 0.1)

	# Once some bodies are chosen, others have none.
	terrain.collision_bodies = [add_camera(Vector3.ZERO)]
	await steps(30)
	equal(_godots_hit(ball.position + Vector3(5, 9, 0), Vector3.DOWN), {})


func test_a_body_that_an_edit_buries_is_lifted_but_one_in_a_tunnel_is_not() -> void:
	var terrain := add_plain()
	var tunnel := {spans = [{kind = "tunnel", from = 10, to = 90}]}
	terrain.apply([BermEdits.raise(Vector3(50, 0, 200), 40, 30), BermEdits.road("road", [Vector3(0, 10, 200), Vector3(100, 10, 200)], tunnel)])
	var ball := _add_ball(Vector3(0, 10.5, 0))
	var sheltered := _add_ball(Vector3(50, 10.7, 200))
	await steps(30)
	for rise: float in [0.6, 7]:
		terrain.apply([BermEdits.raise(Vector3.ZERO, 30, rise), BermEdits.raise(Vector3(50, 0, 200), 20, rise)])
		await steps(60)
		near(ball.position.y - 0.5, terrain.get_height(Vector3.ZERO), 0.025)
		near(sheltered.position.y, 10.55, 0.1)


func test_collision_is_there_at_once_when_it_is_asked_for() -> void:
	var terrain := add_plain()
	var ball := _add_ball(Vector3(0, 10.5, 0))
	await steps(2)
	ball.position.x = 900
	terrain.update_collision()
	near(_godots_hit(Vector3(903, 20, 0), Vector3.DOWN).position.y, 10)


func test_godots_rays_agree_with_berms_on_ground_holes_decks_linings_and_blocks() -> void:
	for spacing: float in [1.0, 0.7]:
		var terrain := add_terrain({spacing = spacing, origin_north = -4e6, collision_distance = 150})
		var level := terrain.get_height(Vector3.ZERO)
		var spans := [{kind = "tunnel", from = 30, to = 80}, {kind = "bridge", from = 130, to = 180}]
		terrain.apply([
			BermEdits.raise(Vector3(-45, 0, 0), 40, 25),
			BermEdits.raise(Vector3(55, 0, 0), 40, -25),
			BermEdits.road("road", [Vector3(-100, level, 0), Vector3(100, level, 9)], {spans = spans}),
			BermEdits.hole(Vector3(10, 0, 50), 12),
			BermEdits.blocks(Vector3i(0, int(level) + 25, -60), Vector3i(20, int(level) + 27, -40), "stone"),
		])
		terrain.collision_bodies = [add_camera(Vector3.ZERO)]
		await steps(3)
		var met := _compare_rays(terrain.get_snapshot(), level)
		for kind: String in ["ground", "nothing", "block", "asphalt", "lining", "concrete"]:
			check(met.has(kind), "some rays meet " + kind)
		terrain.free()


func test_the_demos_car_crosses_a_junction_and_a_bridge_and_goes_through_a_tunnel() -> void:
	var demo: Node = load("res://demo/demo.tscn").instantiate()
	demo.get_node("Terrain").view_distance = 100
	add_child(demo)
	var ground: BermSnapshot = demo.terrain.get_snapshot()
	var passed := {}
	demo.car.arrived.connect(func() -> void: passed.end = true)
	var furthest_off := 0.0
	for step in 60 * 90:
		await steps(1)
		var pose := ground.get_pose("road", demo.car.distance, demo.car.LANE)
		passed[pose.span] = true
		furthest_off = maxf(furthest_off, demo.car.position.distance_to(pose.position))
		if ground.locate(demo.car.position, "lane").position.distance_to(demo.car.position) < 6:
			passed.junction = true
		if passed.has("end"):
			break
	check(passed.has_all(["junction", "bridge", "tunnel", "end"]), "it has passed all, and not only %s" % [passed.keys()])
	check(furthest_off < 1.5, "it kept to its lane, and was not %s m off" % furthest_off)
	var carriage: Vector3 = demo.train.get_child(0).position
	near(ground.locate(carriage, "railway").offset, 0, 0.1)
	check(demo.train.distance > 1000, "the train has run")


## Gives the kinds of thing that were met. Godot's rays pass through the back of a face, so those that
## Berm stops there are left out.
func _compare_rays(ground: BermSnapshot, level: float) -> Dictionary:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var met := {}
	var worst := 0.0
	for index in 4000:
		var from := Vector3(random.randf_range(-80, 80), level + 60, random.randf_range(-80, 80))
		var direction := Vector3(random.randf_range(-0.3, 0.3), -1, random.randf_range(-0.3, 0.3)).normalized()
		if index % 4 == 0:
			from = ground.get_pose("road", random.randf_range(40, 170)).position + 2 * Vector3.UP
			direction = Vector3.UP.rotated(Vector3.RIGHT, random.randf() * TAU)
		var ours := ground.raycast(from, direction, 120)
		var theirs := _godots_hit(from, direction)
		if ours and ours.normal.dot(direction) > -0.05:
			continue
		met["nothing" if ours.is_empty() else ours.material if ours.material else ours.kind] = true
		if ours.is_empty() != theirs.is_empty():
			check(false, "from %s, Berm meets %s and Godot %s" % [from, ours, theirs])
		elif ours:
			worst = maxf(worst, ours.position.distance_to(theirs.position))
	print("The rays differ by %.2f mm at most" % (1000 * worst))
	near(worst, 0)
	return met


func _godots_hit(from: Vector3, direction: Vector3) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, from + 120 * direction)
	return get_viewport().world_3d.direct_space_state.intersect_ray(query)


func _add_ball(at: Vector3) -> RigidBody3D:
	var shape := CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	var ball := RigidBody3D.new()
	ball.position = at
	ball.angular_damp = 5
	ball.add_child(shape)
	add_child(ball)
	return ball
