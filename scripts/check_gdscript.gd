extends SceneTree
## Compiles every script of the project, so that Godot reports what is wrong with each.


func _initialize() -> void:
	_compile_all("res://")
	print("All scripts were compiled")
	quit()


func _compile_all(folder: String) -> void:
	for entry in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			_compile_all(folder + entry)
		elif entry.ends_with(".gd"):
			load(folder + entry)
