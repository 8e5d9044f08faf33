#!/usr/bin/env bash
# Uses the zip for Windows outside the checkout, by the steps in docs/installing.md.
# Usage: check_windows.sh ZIP BERM_SAME_BITS_EXE BERM_PINNED
set -euo pipefail
# shellcheck source=tests/packages/manual.bash
source "$(dirname "${BASH_SOURCE[0]}")/manual.bash"
zip=$(realpath "$1")
cd "$scratch"
unzip -q "$zip"
cd berm-*

block installing.md sh 3 | bash -e
wine bin/railway.exe | tee said.txt
grep -q "The formation is at 117.5 m" said.txt
grep -qE "^[1-9][0-9]* pieces of track" said.txt

mkdir worlds
wine "$2" 1 worlds
"$3" check worlds

x86_64-w64-mingw32-objdump -p bin/berm_c.dll >tables.txt
if grep "DLL Name" tables.txt | grep -viE "(kernel32|msvcrt)\.dll"; then
  echo "The DLL must need nothing but Windows" >&2
  exit 1
fi
# It exports what the header declares, and nothing else.
diff <(sed -nE '/Ordinal\/Name Pointer/,/^$/ s/^\s*\[ *[0-9]+\] //p' tables.txt | sort) \
  <(grep -oE 'berm_\w+\(' include/berm/berm.h | tr -d '(' | sort -u)
echo "The zip for Windows: works"
