@tool
class_name BermFileLoader
extends ResourceFormatLoader
## Tells Godot that a .berm file is a resource, so that it is listed, and is put in exported games.


func _get_recognized_extensions() -> PackedStringArray:
	return ["berm"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() == "berm" else ""


## A terrain reads the file itself, by its path.
func _load(_path: String, _original: String, _use_threads: bool, _cache_mode: int) -> Variant:
	return Resource.new()
