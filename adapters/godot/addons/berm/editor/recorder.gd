@tool
extends RefCounted
## Puts a terrain's steps on Godot's undo stack.
##
## Undoing is Berm's own. Redoing makes the edits again, which gives the same ground, since the world
## may have been opened anew meanwhile: when a change of its seed was undone and redone, say.


## For edits that have just been made, as one step. Each is the text of an edit file, so that it does
## not depend on the origin.
func record(terrain: BermTerrain, label: String, texts: PackedStringArray, hash_before: String) -> void:
	var hash_after := terrain.get_snapshot().get_hash()
	if hash_after == hash_before:
		return
	var stack := EditorInterface.get_editor_undo_redo()
	stack.create_action(label, UndoRedo.MERGE_DISABLE, terrain)
	stack.add_do_method(self, &"_redo", terrain, label, texts, hash_before)
	stack.add_undo_method(self, &"_undo", terrain, hash_after)
	stack.commit_action(false)
	terrain.notify_property_list_changed()


func _undo(terrain: BermTerrain, expected: String) -> void:
	if _is_at(terrain, expected):
		terrain.undo()
		terrain.notify_property_list_changed()


func _redo(terrain: BermTerrain, label: String, texts: PackedStringArray, expected: String) -> void:
	if not _is_at(terrain, expected) or not terrain.begin_stroke(label).ok:
		return
	for text in texts:
		terrain.apply(text)
	terrain.end_stroke()
	terrain.notify_property_list_changed()


static func _is_at(terrain: BermTerrain, expected: String) -> bool:
	if terrain.get_snapshot().get_hash() == expected:
		return true
	push_error("Berm: a script has changed %s since that step, so the step is left as it is" % terrain.name)
	return false
