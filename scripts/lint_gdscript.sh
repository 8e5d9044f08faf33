#!/usr/bin/env bash
# Has Godot compile all of the GDScript, with its warnings as errors and every declaration typed.
# Usage: lint_gdscript.sh GODOT LIBRARY
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
export XDG_CONFIG_HOME=$project/.home XDG_DATA_HOME=$project/.home XDG_CACHE_HOME=$project/.home
"$root/scripts/stage_godot.sh" "$project" "$2"
cd "$project"
cp -r "$root/tests/godot" tests
cp -r "$root/adapters/godot/demo" "$root"/{bench/godot,scripts}/*.gd .
rm demo/project.godot

{
  echo '[debug]'
  echo 'gdscript/warnings/directory_rules={}'
  printf 'gdscript/warnings/%s=2\n' untyped_declaration unassigned_variable unused_variable \
    unused_local_constant unused_private_class_variable unused_parameter unused_signal \
    shadowed_variable shadowed_variable_base_class shadowed_global_identifier unreachable_code \
    unreachable_pattern standalone_expression incompatible_ternary static_called_on_instance \
    missing_tool redundant_await integer_division narrowing_conversion int_as_enum_without_cast \
    confusable_local_declaration confusable_local_usage confusable_capture_reassignment
} >project.godot
"$root/scripts/import_godot.sh" "$1" >/dev/null 2>&1
"$1" --headless --script check_gdscript.gd >log 2>&1 || true
if grep -A1 -E "ERROR" log; then exit 1; fi
grep -q "^All scripts were compiled" log
