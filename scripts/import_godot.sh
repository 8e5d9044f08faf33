#!/usr/bin/env bash
# Has Godot import the project in this folder, which has the add-on, for the first time.
# Usage: import_godot.sh GODOT
set -euo pipefail
# A headless Godot 4.6 crashes as it quits, if it has only just found any extension.
mkdir -p .godot
echo res://addons/berm/berm.gdextension >.godot/extension_list.cfg
"$1" --headless --import
