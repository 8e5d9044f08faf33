#!/usr/bin/env bash
# Fills a folder for BERM_SOURCES from Debian, which has the versions that cmake/sources.cmake
# pins. It uses apt's own mirror with lists of its own, so the machine stays as it is.
# A folder that exists is left alone.
# Usage: unpack_sources.sh FOLDER
set -euo pipefail
[ -d "$1" ] && exit
mkdir -p "$(dirname "$1")"
work=$(mktemp -d "$1.XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists/partial,cache,parts,sources}

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
for suite in bookworm trixie; do
  echo "deb-src ${mirror:?apt knows no Debian mirror; run apt-get update} $suite main"
done >"$work/list"
apt=(apt-get -qq -oDir::Etc::SourceList="$work/list" -oDir::Etc::SourceParts="$work/parts"
  -oDir::State::Lists="$work/lists" -oDir::Cache="$work/cache" -oAPT::Sandbox::User="$(id -un)")
"${apt[@]}" update
while read -r folder package suite; do
  (cd "$work" && "${apt[@]}" source --download-only --only-source "$package/$suite" >/dev/null)
  mkdir "$work/sources/$folder"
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
