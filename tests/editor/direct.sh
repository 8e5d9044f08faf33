#!/usr/bin/env bash
# Has the editor draw into its window, and keeps the screen before and after another program's edit.
# It runs under xvfb-run with -fbdir, in a folder with w.berm.
set -euo pipefail
export XDG_STATE_HOME=$PWD/state BERM_EDITOR_DRAWS=window

berm edit w.berm &
editor=$!
trap 'kill -9 "$editor" 2>/dev/null || true' EXIT
timeout 60 xdotool search --sync --name 'w.berm - Berm'

# Waits until the pixel at 640,500 passes a test of its blue and its green.
keep_screen() {
  for _ in {1..600}; do
    cp Xvfb_screen0 "$1"
    read -r blue green < <(tail -c $((4 * (1400 * 400 - 640))) "$1" | od -An -N2 -tu1)
    if (($2)); then return; fi
    sleep 0.1
  done
  echo "$1: the pixel stayed at blue $blue and green $green" >&2
  exit 1
}

keep_screen grass.xwd 'green > blue + 15'
echo '{"op": "paint", "at": [0, 0], "radius": 400, "hardness": 1, "layer": "snow"}' | berm apply w.berm -
keep_screen snow.xwd 'blue > 150'
