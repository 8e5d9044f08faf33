#!/usr/bin/env bash
# Fuzzes each target, or those named, a core to each. Its corpus, its log and what it finds stay in
# BUILD/runs/TARGET. Usage: run.sh BUILD SECONDS [TARGET...]
set -euo pipefail
build=$(realpath "$1") seconds=$2
shift 2

fuzz() {
  mkdir -p "$build/runs/$1/corpus" && cd "$build/runs/$1"
  BERM_TARGET=$1 BERM_SEEDS=corpus "$build/bin/berm-fuzz" corpus -max_total_time="$seconds" \
    -timeout=30 -rss_limit_mb=3000 -print_final_stats=1 >log 2>&1 || {
    echo "$1: $(grep -m 1 -E 'runtime error|SUMMARY' log); see $PWD/log"
    return 1
  }
  echo "$1: nothing found in $(sed -n 's/stat::number_of_executed_units: //p' log) runs"
}

export build seconds
export -f fuzz
if (($#)); then printf '%s\n' "$@"; else "$build/bin/berm-fuzz"; fi |
  xargs -P "$(getconf _NPROCESSORS_ONLN)" -I {} bash -c 'fuzz {}'
