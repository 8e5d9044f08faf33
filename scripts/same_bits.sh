#!/usr/bin/env bash
# Builds berm-same-bits in other ways than the tests do, and runs each.
# Usage: same_bits.sh FOLDER [clang|clang-debug|arm64]...
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
mkdir -p "$1"
cd "$1"
shift
sysroot=$PWD/arm64-libraries

# build NAME [CMAKE FLAGS]
build() {
  cmake -S "$root" --preset core -B "$PWD/$1" --log-level=WARNING -DBERM_SAME_BITS=ON \
    -DBERM_EXAMPLES=OFF -DBERM_WERROR=OFF -DBERM_UNITY_FILES=32 \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "${@:2}" >/dev/null
  cmake --build "$1" --target berm-same-bits --parallel "$(getconf _NPROCESSORS_ONLN)" >&2
}

# Debian's packages go into a folder, so that the machine stays as it is.
unpack_arm64_libraries() {
  local apt=(apt-get -qq -oAPT::Architecture=arm64 -oAPT::Architectures=arm64
    -oDir::State::Lists="$sysroot/lists" -oDir::Cache="$sysroot/cache" -oDir::State::status=/dev/null)
  mkdir -p "$sysroot"/{lists/partial,cache}
  "${apt[@]}" update
  (cd "$sysroot" && "${apt[@]}" download libfmt{9,-dev} libhwy{1,-dev} libsqlite3-{0,dev} \
    libxxhash{0,-dev} libzstd{1,-dev} && for deb in *.deb; do dpkg --extract "$deb" .; done)
}

(($#)) || set -- clang clang-debug arm64
for way in "$@"; do
  # The slow ways go through fewer counts of threads, and so of instruction sets.
  emulator=() threads=2
  case $way in
    clang) threads=8 && build "$way" -DCMAKE_CXX_COMPILER=clang++-19 ;;
    clang-debug) build "$way" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Debug ;;
    arm64)
      [ -d "$sysroot/usr" ] || unpack_arm64_libraries
      libraries=$sysroot/usr/lib/aarch64-linux-gnu
      PKG_CONFIG_LIBDIR=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$sysroot build "$way" \
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_{C_COMPILER=aarch64-linux-gnu-gcc,CXX_COMPILER=aarch64-linux-gnu-g++} \
        -DCMAKE_FIND_ROOT_PATH="$sysroot" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY
      emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries")
      ;;
  esac
  "${emulator[@]}" "$way/bin/berm-same-bits" "$threads" | sed "s/^/$way: /"
done
