#!/usr/bin/env bash
# Fills a folder for BERM_SOURCES from Debian, which has the versions that cmake/sources.cmake
# pins. It uses apt's own mirror with lists of its own, so the machine stays as it is.
# A folder that exists is left alone.
# Usage: unpack_sources.sh FOLDER
set -euo pipefail
[ -d "$1" ] && exit
# shellcheck source=scripts/private_apt.bash
source "$(dirname "${BASH_SOURCE[0]}")/private_apt.bash"
private_apt "$1" "deb-src bookworm" "deb-src trixie"

while read -r folder package suite; do
  (cd "$work" && "${apt[@]}" source --download-only --only-source "$package/$suite" >/dev/null)
  mkdir -p "$work/sources/$folder"
  tar --extract --file "$work/$package"_*.orig.tar.?z --strip-components 1 \
    --directory "$work/sources/$folder"
done <<'END'
fmt fmtlib bookworm
googletest googletest bookworm
highway highway trixie
json nlohmann-json3 bookworm
sqlite sqlite3 bookworm
xxhash xxhash bookworm
zstd libzstd bookworm
END
(cd "$work/sources/sqlite" && ./configure && make sqlite3.c) >/dev/null
mv "$work/sources" "$1"
