#!/usr/bin/env bash
# Uses the zip for Windows outside the checkout, by the steps in docs/windows.md.
# Usage: check_windows.sh ZIP
set -euo pipefail
zip=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unzip -q "$zip"
cd berm-*

x86_64-w64-mingw32-gcc -std=c99 -pedantic -Wall -Werror share/doc/berm/examples/railway.c \
  -Iinclude lib/berm_c.lib -o bin/railway.exe
wine bin/railway.exe | grep "The formation is at 117.5 m"

x86_64-w64-mingw32-objdump -p bin/berm_c.dll >tables.txt
if grep "DLL Name" tables.txt | grep -viE "(kernel32|msvcrt)\.dll"; then
  echo "The DLL must need nothing but Windows" >&2
  exit 1
fi
# It exports what the header declares, and nothing else.
diff <(sed -nE '/Ordinal\/Name Pointer/,/^$/ s/^\s*\[ *[0-9]+\] //p' tables.txt | sort) \
  <(grep -oE 'berm_\w+\(' include/berm/berm.h | tr -d '(' | sort -u)
echo "The zip for Windows: works"
