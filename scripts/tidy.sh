#!/usr/bin/env bash
# Runs clang-tidy on the given sources, a folder at a time. Most of its time goes on the libraries'
# headers, so reading them once for each folder, and not for each file, is several times faster.
# Usage: tidy.sh BUILD_FOLDER FILE.cpp...      TIDY_FLAGS are passed on: --fix, say.
set -euo pipefail
build=$1
shift

declare -A batches
for file in "$@"; do
  batch=$(dirname "$file")
  # A file that Highway compiles once for each target must stand alone, as must a program.
  if grep -qE 'foreach_target.h|^int main' "$file"; then batch=$file; fi
  if [ -v "batches[$batch]" ]; then
    batches[$batch]+=" --extra-arg=-include$PWD/$file"
  else
    batches[$batch]=$file
  fi
done

# shellcheck disable=SC2086 # The flags are meant to be split.
printf '%s\n' "${batches[@]}" | xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" \
  clang-tidy-19 -p "$build" --quiet --extra-arg=-fno-caret-diagnostics \
  --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-deprecated-declarations ${TIDY_FLAGS:-}
