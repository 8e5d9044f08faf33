#!/usr/bin/env bash
# Unpacks the Godot 4 of Debian's suite "forky" in a folder, with all of the libraries that it needs,
# and writes FOLDER/godot to run it. It uses apt's own mirror with lists of its own, so the machine
# stays as it is. A folder that exists is left alone.
# Usage: unpack_godot.sh FOLDER
set -euo pipefail
[ -d "$1" ] && exit
# shellcheck source=scripts/private_apt.bash
source "$(dirname "${BASH_SOURCE[0]}")/private_apt.bash"
private_apt "$1" "deb forky"

"${apt[@]}" install --yes --download-only --no-install-recommends godot libgl1 libglx-mesa0 >/dev/null
for package in "$work"/cache/archives/*.deb; do dpkg-deb --extract "$package" "$work/root"; done
cat >"$work/root/godot" <<'END'
#!/bin/sh
root=$(dirname "$(realpath "$0")")
libraries=$root/usr/lib/x86_64-linux-gnu
exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries:$libraries/pulseaudio" \
  "$root/usr/bin/godot" "$@"
END
chmod +x "$work/root/godot"
mv "$work/root" "$1"
