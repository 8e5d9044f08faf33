#!/usr/bin/env bash
# Uses the npm package outside the checkout, by the steps in docs/web.md, and drives the playground.
# Usage: check_web.sh PACKAGE PLAYGROUND_FOLDER BERM_PINNED
set -euo pipefail
# shellcheck source=tests/packages/manual.bash
source "$(dirname "${BASH_SOURCE[0]}")/manual.bash"
export PACKAGE=$1 PLAYGROUND=$2 PICTURES=$root/build/web/pictures
mkdir -p "$PICTURES" "$scratch"/app/{pinned,from_node,from_chromium}
cd "$scratch/app"

block web.md sh 1 | npm_config_audit=false bash -e >/dev/null
block web.md js 1 >main.js
block web.md js 2 >railway.mjs
node railway.mjs | tee said.txt
grep -q "The formation is at 117.5 m" said.txt
grep -qE "^[1-9][0-9]* pieces of track" said.txt

size=$(gzip --stdout node_modules/berm/dist/wasm/berm.{wasm,js} | wc --bytes)
echo "The module takes $size bytes in gzip"
((size < 1500000))

"$3" write pinned
cp "$root"/tests/released/format-1/*.berm pinned
cp "$root"/tests/web/* "$root/tests/released/format-2/art.berm" .
ln -s "$root/bindings/web/node_modules/playwright-core" node_modules
tsc --noEmit --strict --module nodenext --target es2022 types.mts
node --test --test-concurrency=1 --test-reporter=spec ./*.test.mjs
"$3" check from_node
"$3" check from_chromium
echo "The npm package: works"
