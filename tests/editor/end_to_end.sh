#!/usr/bin/env bash
# Uses the editor as a person would, and after each step writes `berm info` to <step>.json.
# It runs under xvfb-run, in a folder with w.berm.
set -euo pipefail
export XDG_STATE_HOME=$PWD/state

start() {
  berm edit w.berm &
  editor=$!
  window=$(timeout 60 xdotool search --sync --name 'w.berm - Berm')
  xdotool windowfocus --sync "$window"
}
trap 'kill -9 "$editor" 2>/dev/null || true' EXIT

point() { xdotool mousemove --window "$window" "$1" "$2"; }
click() { point "$1" "$2" && xdotool click 1; }

# Holds the button from one point to another.
hold() {
  point "$1" "$2"
  xdotool mousedown 1
  for step in {1..10}; do point $(($1 + ($3 - $1) * step / 10)) $(($2 + ($4 - $2) * step / 10)); done
}

# Waits until the file has so many steps to undo.
saved() {
  for _ in {1..600}; do
    berm info w.berm --json >"$1.json"
    if grep -q "\"undo_steps\": *$2," "$1.json"; then return; fi
    sleep 0.05
  done
  echo "$1: the file never had $2 steps" >&2
  exit 1
}

start
xdotool getwindowgeometry "$window" >geometry.txt
xdotool key bracketright bracketright bracketright equal equal equal equal
for steps in 1 2 3; do
  hold 640 340 640 470 && xdotool mouseup 1
  saved sculpted "$steps"
done
xdotool key 6
hold 400 640 460 640 && xdotool mouseup 1
saved painted 4
hold 800 640 860 640 && xdotool key Escape mouseup 1
xdotool key c
click 290 400 && click 990 400 && xdotool key Return
saved laid 5
xdotool key ctrl+z
saved undone 4
xdotool key ctrl+shift+z
saved redone 5
xdotool key ctrl+z ctrl+z
saved twice_undone 3
xdotool key ctrl+y ctrl+y ctrl+q
wait "$editor"
saved closed 5

start
hold 400 500 800 500
sleep 0.5
kill -9 "$editor"
xdotool mouseup 1
saved killed 5
