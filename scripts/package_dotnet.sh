#!/usr/bin/env bash
# Packs the C# library with its native ones: for NuGet, and in the layout of a Unity package.
# Usage: package_dotnet.sh LINUX_PREFIX WINDOWS_PREFIX OUT_FOLDER, where berm::c is installed in each
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
linux=$1 windows=$2 out=$3
version=$(sed -nE 's/^project\(berm VERSION ([0-9.]+).*/\1/p' "$root/CMakeLists.txt")
staged=$out/staged unity=$out/unity/package
rm -rf "$staged" "$out/unity" "$out"/*.{nupkg,tgz}

mkdir -p "$staged" "$unity"
for folder in "$staged" "$unity"; do
  cp -r "$windows/share/doc/berm/licences" "$root/shaders" "$folder"
  cp "$root/docs/dotnet.md" "$folder/README.md"
done

install -D "$linux/lib/libberm_c.so" "$staged/runtimes/linux-x64/native/libberm_c.so"
install -D "$windows/bin/berm_c.dll" "$staged/runtimes/win-x64/native/berm_c.dll"
dotnet pack "$root/bindings/dotnet" --verbosity quiet --output "$out" \
  -p:Version="$version" -p:Staged="$staged" >&2

# Unity leaves alone a folder whose name ends in a tilde.
mv "$unity/licences" "$unity/Licences~"
mv "$unity/shaders" "$unity/Shaders~"
cp "$root/LICENSE" "$unity/LICENSE.md"
install -D -m 644 -t "$unity/Runtime" "$root"/build/dotnet/bin/Berm/release/Berm.{dll,xml}
install -D -t "$unity/Runtime/Plugins/x86_64" "$staged"/runtimes/*/native/*
cat >"$unity/package.json" <<END
{
  "name": "org.berm.terrain",
  "version": "$version",
  "displayName": "Berm",
  "description": "A terrain engine for games and simulators",
  "unity": "2021.3",
  "license": "MIT"
}
END

# native_importer SYSTEM PLAYER
native_importer() {
  cat <<END
PluginImporter:
  serializedVersion: 2
  platformData:
  - first: {Any: ""}
    second: {enabled: 0}
  - first: {Editor: Editor}
    second: {enabled: 1, settings: {CPU: x86_64, OS: $1, DefaultValueInitialized: true}}
  - first: {Standalone: $2}
    second: {enabled: 1, settings: {CPU: x86_64}}
END
}

# Unity ignores a package's file that has no .meta. Each one's id comes of its path, so that it is
# the same in every release.
cd "$unity"
mapfile -t assets < <(find . -mindepth 1 -name '*~' -prune -o -print)
for asset in "${assets[@]}"; do
  {
    printf 'fileFormatVersion: 2\nguid: %s\n' "$(md5sum <<<"berm$asset" | cut -c -32)"
    if [ -d "$asset" ]; then echo "folderAsset: yes"; fi
    case $asset in
      */libberm_c.so) native_importer Linux Linux64 ;;
      */berm_c.dll) native_importer Windows Win64 ;;
    esac
  } >"$asset.meta"
done
tar --create --gzip --file "$out/org.berm.terrain-$version.tgz" --directory .. package
