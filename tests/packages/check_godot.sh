#!/usr/bin/env bash
# Installs the add-on's zip in an empty project outside the checkout, and tests it there.
# Usage: check_godot.sh ZIP GODOT
set -euo pipefail
# shellcheck source=tests/packages/manual.bash
source "$(dirname "${BASH_SOURCE[0]}")/manual.bash"
export PICTURES=$root/build/godot/pictures
export XDG_CONFIG_HOME=$scratch/home XDG_DATA_HOME=$scratch/home XDG_CACHE_HOME=$scratch/home
godot=$2
mkdir -p "$PICTURES" "$scratch"/{project,game/addons/berm}
cd "$scratch/project"
unzip -q "$1"
cat >project.godot <<'END'
[editor_plugins]
enabled=PackedStringArray("res://addons/berm/plugin.cfg")
[rendering]
renderer/rendering_method="gl_compatibility"
END
cp -r "$root/tests/godot" tests
mv tests/export_presets.cfg .
mkdir demo
cp "$root"/adapters/godot/demo/*.{gd,tscn} demo
cp "$root/tests/released/format-1/sampled.berm" world.berm
cp "$root/tests/released/format-2/art.berm" .
block godot.md gdscript 1 >manual.gd
block godot.md glsl 1 >manual.gdshader

# Runs a command, which must succeed in time and leak nothing. Its log is shown only if it does not.
faults="SCRIPT ERROR|leaked|still in use"
quietly() {
  if ! timeout 600 "$@" >"$scratch/log" 2>&1 || grep -qE "$faults" "$scratch/log"; then
    cat "$scratch/log"
    exit 1
  fi
}

# suite NAME COMMAND...
suite() {
  quietly "${@:2}" --fixed-fps 60 --script res://tests/main.gd -- "$1"
  grep -E "^(ok |The rays|[0-9]+ of)" "$scratch/log"
}

quietly "$root/scripts/import_godot.sh" "$godot"
suite scripting "$godot" --headless
suite streaming "$godot" --headless
for engine in GodotPhysics3D "Jolt Physics"; do
  echo "With $engine:"
  printf '[physics]\n3d/physics_engine="%s"\n' "$engine" >override.cfg
  suite physics "$godot" --headless
done
# An editor that is run by a script leaks its own controls, even in an empty project.
faults="SCRIPT ERROR" suite editor "$godot" --headless --editor
suite pictures xvfb-run --auto-servernum "$godot" --audio-driver Dummy --resolution 480x240

quietly "$godot" --headless --export-pack Linux "$scratch/game/game.pck"
cp -r addons/berm/bin "$scratch/game/addons/berm"
cd "$scratch/game"
suite packed "$godot" --headless --main-pack game.pck

# The library for Windows cannot be run here, so this only looks at it.
x86_64-w64-mingw32-objdump -p addons/berm/bin/berm_godot.dll >tables.txt
grep -q berm_godot_start tables.txt
if grep "DLL Name" tables.txt | grep -viE "(kernel32|msvcrt)\.dll"; then exit 1; fi
echo "The add-on for Godot: works in $("$godot" --version)"
