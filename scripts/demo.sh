#!/usr/bin/env bash
# The job of `./dev demo`, as a user would type it.
# Usage: demo.sh BIN_FOLDER OUT_FOLDER [ELEVATION FILES AND IMPORT FLAGS]
set -euo pipefail
bin=$1 out=$2
shift 2
world=$out/demo.berm

berm() {
  printf '\n$ berm %s\n' "$*"
  "$bin/berm" "$@"
}

# Its values, up to 65,535, have no unit: as metres they would make a needle.
is_bare_16_bit_heightmap() {
  [[ -f $1 && ! -e $1.json ]] || return 1
  [[ $1 == *.r16 || $1 == *.raw || ($1 == *.png && $(od -An -j24 -N1 -tu1 "$1") -eq 16) ]]
}

camera=()
if (($# == 0)); then
  berm new "$world" --preset alpine --seed 5 --foliage --force
  camera=("--eye=-2610,2300,985" "--look=-2300,2340,965" --field-of-view 52)
else
  [[ " $* " == *" --spacing"* ]] || set -- "$@" --spacing 1 # Fine enough to show a formation.
  if [[ " $* " != *" --z-scale"* ]] && is_bare_16_bit_heightmap "$1"; then
    set -- "$@" --z-scale 0.001
  fi
  berm import "$world" "$@" --foliage --force
fi
"$bin/berm-demo" "$world" >"$out/railway.json"
berm apply "$world" "$out/railway.json"
berm info "$world"
berm render "$world" "$out/demo.png" "${camera[@]}"

# The mesh is of the railway and 100 m around it.
area=$(awk -F '[][, ]+' '/^  \[/ {
    if (!n++) { x0 = x1 = $2; y0 = y1 = $3 }
    if ($2 < x0) x0 = $2; if ($2 > x1) x1 = $2; if ($3 < y0) y0 = $3; if ($3 > y1) y1 = $3
  } END { printf "%d,%d,%d,%d", x0 - 100, y0 - 100, x1 + 100, y1 + 100 }' "$out/railway.json")
berm export "$world" "$out/demo.glb" --area="$area"
printf '\nOpen %s and %s\n' "$out/demo.png" "$out/demo.glb"
