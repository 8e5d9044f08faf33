#!/usr/bin/env bash
# Runs the main job outside the checkout, in each of the ways that a user can come by Berm.
# Usage: check.sh DEB WHEEL PYTHON
set -euo pipefail
# shellcheck source=tests/packages/manual.bash
source "$(dirname "${BASH_SOURCE[0]}")/manual.bash"
deb=$(realpath "$1") wheel=$(realpath "$2") python=$3
cd "$scratch"

# expect WHAT TEXT COMMAND...
expect() {
  if ! "${@:3}" >output.txt 2>&1 || ! grep -q "$2" output.txt; then
    tail -n 50 output.txt
    echo "$1: failed, or did not say \"$2\"" >&2
    exit 1
  fi
  echo "$1: works"
}
formation="The formation is at 117.5 m"

# build_host FOLDER [CMAKE FLAGS]
build_host() {
  cmake -S host -B "$1" -G Ninja "${@:2}" && cmake --build "$1" && "$1/host"
}

# compile_and_run PACKAGE COMPILER...
compile_and_run() {
  local flags
  read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs "$1")
  "${@:2}" "${flags[@]}" -o program && LD_LIBRARY_PATH=$libraries ./program
}

# pip_and_run FOLDER WHAT. numpy comes from the system, and the build backend from PYTHONPATH. What
# is built is not optimised.
pip_and_run() {
  "$python" -m venv --system-site-packages "$1" &&
    SKBUILD_CMAKE_BUILD_TYPE=None "$1/bin/pip" \
      install --no-index --no-build-isolation --no-cache-dir "$2" &&
    rm -f railway.png && "$1/bin/python" "$examples/railway.py" && test -s railway.png
}

follow_the_tutorial() (
  cp -r "$examples/tutorial" . && cd tutorial &&
    block tutorial.md sh 1 | CMAKE_PREFIX_PATH=$scratch/installed/usr bash -e
)

cut_a_railway() {
  local berm=installed/usr/bin/berm
  $berm new w.berm --preset flat --height 10 &&
    $berm apply w.berm - <<<'{"op": "corridor", "name": "a", "points": [[0, 0, 4], [200, 0, 4]]}' &&
    $berm render w.berm w.png --size 160x90 && $berm export w.berm w.glb &&
    $berm query w.berm --json <<<100,7
}

# The package is unpacked into a folder, so that the machine stays as it is.
expect "The .deb's dependencies" "^Inst berm" apt-get install --simulate --reinstall "$deb"
dpkg --extract "$deb" installed
libraries=$(dirname "$(find "$PWD/installed" -name libberm_c.so)")
examples=installed/usr/share/doc/berm/examples
cp -r "$root/tests/packages/host" host
cp "$examples/quickstart.cpp" host

expect "The .deb" '"z": *6' cut_a_railway
expect "C" "$formation" compile_and_run berm-c cc -std=c99 -pedantic -Wall -Werror "$examples/railway.c"
expect "pkg-config" "$formation" compile_and_run berm c++ -std=c++20 host/quickstart.cpp
expect "find_package" "$formation" build_host found -DCMAKE_PREFIX_PATH="$PWD/installed/usr"
expect "The tutorial" "A tunnel at" follow_the_tutorial
expect "The wheel" "$formation" pip_and_run from-wheel "$wheel"
if ldd "$libraries/libberm_c.so" found/host | grep -E 'lib(gdal|GL|EGL|epoxy)'; then
  echo "The core must need neither GDAL nor OpenGL" >&2
  exit 1
fi

# A repository of the files as they are now, committed or not.
git init --quiet --initial-branch main berm
git -C "$root" ls-files -z --cached --others --exclude-standard |
  tar -C "$root" --null --files-from - --ignore-failed-read --create | tar -C berm --extract
git -C berm add --all
git -C berm -c user.name=Berm -c user.email= commit --quiet --message "As it is"
expect "FetchContent" "$formation" build_host fetched -DBERM_URL="file://$PWD/berm"
expect "pip from git" "$formation" pip_and_run from-git "git+file://$PWD/berm"
