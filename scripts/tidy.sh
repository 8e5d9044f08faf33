#!/usr/bin/env bash
# Runs clang-tidy on the given sources, a target at a time, and the core a folder at a time. Most of
# its time goes on the libraries' headers, so reading those once for many files is many times faster.
# Usage: tidy.sh BUILD_FOLDER FILE...      TIDY_FLAGS are passed on: --fix, say.
set -euo pipefail
build=$1
shift

declare -A target_of batches
while read -r target file; do
  target_of[${file#"$PWD"/}]=$target
done < <(sed -n 's|.* -o .*CMakeFiles/\([^/]*\)\.dir/.* -c \(.*\)",$|\1 \2|p' "$build/compile_commands.json")

for file in "$@"; do
  batch=${target_of[$file]:-$file}
  if [ "$batch" = berm_core ]; then batch=$(cut -d / -f 1-2 <<<"$file"); fi
  if [ -v "batches[$batch]" ]; then
    batches[$batch]+=" --extra-arg=-include$PWD/$file"
  else
    batches[$batch]=$file
  fi
done

# The largest go first, and Highway's files are read for one instruction set alone.
# shellcheck disable=SC2086 # The flags are meant to be split.
printf '%s\n' "${batches[@]}" | awk '{ print NF, $0 }' | sort -rn | cut -d ' ' -f 2- |
  xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" \
    clang-tidy-19 -p "$build" --quiet --extra-arg={-fno-caret-diagnostics,-DHWY_COMPILE_ONLY_STATIC} \
    --extra-arg=-Wno-{unknown-warning-option,deprecated-declarations,shadow} ${TIDY_FLAGS:-}
