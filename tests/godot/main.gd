extends SceneTree
## Usage: godot --script main.gd -- SUITE


func _initialize() -> void:
	var suite: Node = load("res://tests/%s.gd" % OS.get_cmdline_user_args()[0]).new()
	root.add_child(suite)
	suite.run.call_deferred()
