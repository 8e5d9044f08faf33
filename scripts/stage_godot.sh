#!/usr/bin/env bash
# Puts the add-on, with some of its native libraries, in a Godot project's folder.
# Usage: stage_godot.sh PROJECT LIBRARY...
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
addon=$1/addons/berm
mkdir -p "$addon"
cp -r "$root/adapters/godot/addons/berm/." "$root/LICENSE" "$addon"
cp "$root/docs/godot.md" "$addon/README.md"
for shader in "$root"/shaders/*.glsl; do
  cp "$shader" "$addon/shaders/$(basename "$shader" .glsl).gdshaderinc"
done
install -D -t "$addon/bin" "${@:2}"
