#!/usr/bin/env bash
# Fills a folder for BERM_SOURCES from Debian 12, which has the versions that cmake/sources.cmake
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
echo "deb-src ${mirror:?apt knows no Debian mirror; run apt-get update} bookworm main" >"$work/list"
apt=(apt-get -qq -oDir::Etc::SourceList="$work/list" -oDir::Etc::SourceParts="$work/parts"
  -oDir::State::Lists="$work/lists" -oDir::Cache="$work/cache" -oAPT::Sandbox::User="$(id -un)")
"${apt[@]}" update
for pair in fmt:fmtlib highway:highway sqlite:sqlite3 xxhash:xxhash zstd:libzstd json:nlohmann-json3 \
  googletest:googletest; do
  (cd "$work" && "${apt[@]}" source --download-only "${pair#*:}" >/dev/null)
  mkdir "$work/sources/${pair%:*}"
  tar --extract --file "$work/${pair#*:}"_*.orig.tar.?z --strip-components 1 \
    --directory "$work/sources/${pair%:*}"
done
(cd "$work/sources/sqlite" && ./configure && make sqlite3.c) >/dev/null
mv "$work/sources" "$1"
