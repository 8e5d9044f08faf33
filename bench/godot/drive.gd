extends SceneTree
## Drives a body and a camera along 20 km of road through wooded hills, at 60 frames a second, and
## prints the add-on's time on the main thread and the process's memory. Nothing is drawn, but with a
## display all is uploaded.
## Usage: godot --script drive.gd -- METRES_A_SECOND METRES


func _initialize() -> void:
	var speed := float(OS.get_cmdline_user_args()[0])
	var length := float(OS.get_cmdline_user_args()[1])
	Engine.max_fps = 60
	RenderingServer.render_loop_enabled = false
	var terrain := BermTerrain.new()
	var car := CharacterBody3D.new()
	var camera := Camera3D.new()
	camera.position.y = 2
	camera.fov = 60
	car.add_child(camera)
	var screen := SubViewport.new()
	screen.size = Vector2i(1920, 1080)
	screen.add_child(terrain)
	screen.add_child(car)
	root.add_child(screen)
	await process_frame
	var corners := range(42).map(func(index: int) -> Vector2: return Vector2(500 * index, 120 * (index % 2)))
	terrain.apply(BermEdits.road("road", corners, {curve_radius = 400}))
	car.transform = terrain.get_snapshot().get_pose("road", 0, 1).transform
	terrain.finish()
	await physics_frame
	await process_frame

	var times: Array[float] = []
	var mebibytes: Array[int] = []
	var distance := 0.0
	while distance < length:
		var before := terrain.busy_usec
		await process_frame
		times.append((terrain.busy_usec - before) / 1000.0)
		distance += speed / 60
		var pose := terrain.get_snapshot().get_pose("road", distance, 1)
		car.transform = pose.transform
		car.velocity = speed * pose.forward
		if distance >= 2000 * (mebibytes.size() + 1):
			mebibytes.append(_resident_mebibytes())
			terrain.shift_origin(car.position)
			car.position *= Vector3.UP
	times.sort()
	var at := func(share: float) -> float: return times[int(share * (times.size() - 1))]
	print("%d m/s: median %.2f ms, p99 %.2f ms, most %.2f ms" % [speed, at.call(0.5), at.call(0.99), at.call(1.0)])
	print("MiB resident after each 2 km: ", mebibytes)
	quit()


static func _resident_mebibytes() -> int:
	var pages := FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().get_slice(" ", 1)
	return int(pages) >> 8
