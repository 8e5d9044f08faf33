@tool
class_name BermResult
extends RefCounted
## What came of an edit, an undo or a patch.
##
## One that is refused changes nothing, and is also reported as a Godot error.

## Whether it was done.
var ok := true
## Why it was refused.
var error := ""
## The kind of refusal, such as [code]"not_found"[/code] or [code]"conflict"[/code].
var code := ""
## False if an edit left the world as it was. It then made no undo step.
var changed := false
## Of what was done, but may not be what was meant.
var warnings := PackedStringArray()
## An id for each instance that was placed, in order.
var placed := PackedInt64Array()


func _init(outcome := {}) -> void:
	ok = not outcome.has("error")
	error = outcome.get("error", "")
	code = outcome.get("code", "")
	changed = outcome.get("changed", ok)
	warnings = PackedStringArray(outcome.get("warnings", []))
	placed = outcome.get("placed", placed)
