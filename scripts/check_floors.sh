#!/usr/bin/env bash
# Checks that each folder includes only from the floors below it; see docs/architecture.md.
# Usage: check_floors.sh [ROOT]
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"

declare -A floor=([base]=1 [ground]=2 [features]=3 [generate]=4 [sculpt]=4 [earthworks]=4 [water]=4
  [mesh]=4 [instances]=4 [blocks]=4 [art]=4 [rivers]=4 [erosion]=4 [store]=5 [world]=6 [stream]=7 [formats]=7 [render]=8)

# A public header of plain values may be used anywhere. These others stand on the floor that
# implements them, and may be used from there up.
declare -A public_floor=([snapshot]=6 [world]=6 [repair]=6 [select]=7 [scene]=7 [stream]=7
  [berm]=7 [import]=7
  [export]=7 [text]=7 [render]=8 [viewport]=8 [tileset]=7 [bullet]=8 [berm.h]=8)

# What the core may include, besides the standard library.
core_libraries='^(fmt/|hwy/|(sqlite3|xxhash|xxh_x86dispatch|zstd|fcntl|io|sys/stat)\.h)'

status=0
refuse() {
  echo "$file: includes $header, but $1" >&2
  status=1
}

check_source() {
  local folder=${file#src/}
  folder=${folder%%/*}
  local own=${floor[$folder]:-}
  if [ -z "$own" ]; then
    refuse "src/$folder has no floor; give it one in scripts/check_floors.sh"
  elif [[ $header == berm/* ]]; then
    local name=${header#berm/}
    ((${public_floor[${name%.hpp}]:-1} <= own)) || refuse "that stands on a higher floor"
  elif [ "$bracket" = '"' ]; then
    local other=${header%%/*}
    [[ $other == "$folder" || $header == *.glsl.inc ]] || ((${floor[$other]:-99} < own)) ||
      refuse "$other is not below $folder"
    [[ $folder != render || $other =~ ^(render|base)$ || $header == *.glsl.inc ]] ||
      refuse "the renderer is a host, and knows the world by the public API alone"
  elif [[ $folder != formats && $folder != render && $header == *[./]* ]]; then
    [[ $header =~ $core_libraries ]] || refuse "the core must not depend on that"
  fi
}

while IFS=: read -r file line; do
  [[ $line =~ ([\<\"])([^\>\"]+) ]] || continue
  bracket=${BASH_REMATCH[1]} header=${BASH_REMATCH[2]}
  case $file in
    src/*) check_source ;;
    include/*)
      [[ $header == berm/* || $header != *[./]* || $header == std*.h ]] ||
        refuse "a public header includes only the standard library"
      ;;
    *)
      [[ $bracket != '"' || ($header != *..* && (-e ${file%/*}/$header || -e apps/$header)) ]] ||
        refuse "programs use the public API alone"
      ;;
  esac
done < <(grep -rs --include='*.[ch]' --include='*.[ch]pp' '^#include' \
  src include apps bench examples bindings adapters)

# The linker takes two types of one name for the same, and mixes up their templates in silence.
# Kernels and gl.hpp have namespaces of their own.
twins=$(grep -rshoE --include='*.hpp' --exclude='*-inl.hpp' --exclude=gl.hpp \
  '^(struct|class) [A-Za-z]+( final)?( :.*)? \{' src include | cut -d' ' -f2 | sort | uniq -d) || true
for twin in $twins; do
  echo "two headers define a type named $twin; rename one" >&2
  status=1
done
exit "$status"
