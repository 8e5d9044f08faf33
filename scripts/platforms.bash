# The jobs of `dev` for Windows, C#, the web and Godot. It is sourced there.
# shellcheck shell=bash disable=SC2154

web=$root/bindings/web

# from_conda FOLDER PACKAGE installs a program that Debian lacks, or has too old, into the cache.
from_conda() {
  [ -d "$cache/$1" ] && return
  if ! command -v micromamba >/dev/null; then
    echo "dev: this needs $2; put it on the path, or install micromamba to have it fetched" >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$cache/$1" --channel conda-forge "$2" >&2
}

# configure_bundled PRESET [CMAKE FLAGS]
configure_bundled() {
  need cmake ninja-build ccache make g++ tcl xz-utils
  local sources=$cache/sources-2
  "$root/scripts/unpack_sources.sh" "$sources"
  configure "$1" -DBERM_SOURCES="$sources" -DCMAKE_C_COMPILER_LAUNCHER=ccache "${@:2}"
}

# It checks on Linux the worlds that another platform saves.
pinned=$root/build/release/bin/berm-pinned
build_pinned() {
  need "${build_packages[@]}" libgtest-dev libgmock-dev libopenscenegraph-dev
  configure release -DBERM_TESTS=ON
  compile release berm-pinned
}

# Windows

configure_windows() {
  need g++-mingw-w64-x86-64-posix
  configure_bundled windows "$@"
}

package_windows() {
  configure_windows
  rm -f "$root"/build/windows/*.zip
  compile windows berm_c
  cpack --config "$root/build/windows/CPackConfig.cmake" -B "$root/build/windows" >&2
}

test_windows() {
  need wine wine64 unzip
  export WINEPREFIX=$cache/wine WINEDEBUG=-all LC_ALL=C.UTF-8
  configure_windows -DBERM_TESTS=ON
  compile windows all
  mkdir -p "$WINEPREFIX"
  wineboot --init >/dev/null 2>&1
  ctest --test-dir "$root/build/windows" --output-on-failure --no-tests=error \
    --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
  package_windows
  build_pinned
  "$root/tests/packages/check_windows.sh" "$root"/build/windows/*.zip \
    "$root/build/windows/bin/berm-same-bits.exe" "$pinned"
}

# Installs the C library for Linux and for Windows, each with all that it needs inside it, in
# build/bundled/installed and build/windows/installed.
install_c_libraries() {
  local preset
  configure_bundled bundled
  configure_windows
  for preset in bundled windows; do
    compile $preset berm_c
    cmake --install "$root/build/$preset" --strip --prefix "$root/build/$preset/installed" >/dev/null
  done
}

# C#

prepare_dotnet() {
  if ! command -v dotnet >/dev/null; then
    from_conda dotnet-8 dotnet-sdk=8
    export DOTNET_ROOT=$cache/dotnet-8/lib/dotnet
    PATH=$DOTNET_ROOT:$PATH
  fi
  # It would otherwise report home, and leave servers running.
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 \
    MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false NuGetAudit=false
  "$python" -B "$root/bindings/generators/csharp.py" "$root/bindings/dotnet/Generated"
}

package_dotnet() {
  install_c_libraries
  prepare_dotnet
  "$root/scripts/package_dotnet.sh" "$root"/build/{bundled,windows}/installed "$root/build/dotnet"
}

test_dotnet() {
  # Debian's Mono lacks some of .NET Standard 2.1's methods for spans.
  from_conda mono-6.12 mono=6.12
  package_dotnet
  build_pinned
  "$root/tests/packages/check_dotnet.sh" "$root/build/dotnet" "$pinned" "$cache/mono-6.12"
}

format_dotnet() {
  prepare_dotnet
  dotnet format whitespace "$root" --folder --include bindings/dotnet/ tests/dotnet/ "$@"
}

# The compiler runs the analysers, and takes their warnings for errors.
lint_dotnet() {
  format_dotnet --verify-no-changes
  dotnet build "$root/tests/dotnet" --verbosity quiet --artifacts-path "$root/build/lint/dotnet" \
    --configfile "$root/bindings/dotnet/nuget.config" -p:Library="$root/bindings/dotnet/Berm.csproj" \
    -consoleLoggerParameters:NoSummary
}

# The web

prepare_web() {
  if ! node -e 'process.exit(parseInt(process.versions.node) < 20)' 2>/dev/null; then
    from_conda nodejs-22 nodejs=22
    PATH=$cache/nodejs-22/bin:$PATH
  fi
  [ "$web/node_modules/.package-lock.json" -nt "$web/package-lock.json" ] ||
    npm ci --silent --prefix "$web"
  PATH=$web/node_modules/.bin:$PATH
  "$python" -B "$root/bindings/generators/typescript.py" "$web/src/generated"
}

build_wasm() {
  if ! command -v emcc >/dev/null; then
    from_conda emscripten-4.0.9 emscripten=4.0.9
    # The binaryen that comes with it is too old to optimise what it compiles.
    from_conda binaryen-121 binaryen=121
    export EM_BINARYEN_ROOT=$cache/binaryen-121 EMCC_SKIP_SANITY_CHECK=1
    PATH=$PATH:$cache/emscripten-4.0.9/bin
  fi
  configure_bundled web \
    --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
  compile web berm_web
}

package_web() {
  prepare_web
  build_wasm
  local staged=$root/build/web/package
  rm -rf "$web/dist" "$staged" "$root"/build/web/*.tgz
  tsc --project "$web"
  install -D -m 644 -t "$web/dist/wasm" "$root"/build/web/bin/berm.{js,wasm} "$web/src/wasm/berm.d.ts"
  vite build "$web/playground"
  mkdir "$staged"
  cp -r "$web"/{package.json,dist} "$root/LICENSE" "$root/build/web/licences" "$staged"
  cp -r "$root/build/web/licences" "$root/build/web/playground"
  cp "$web/node_modules/three/LICENSE" "$root/build/web/playground/licences/three.txt"
  cp "$root/docs/web.md" "$staged/README.md"
  npm pack --silent "$staged" --pack-destination "$root/build/web" >/dev/null
}

serve_playground() {
  package_web
  vite preview "$web/playground" --host localhost --port "$1" --logLevel info
}

test_web() {
  command -v chromium >/dev/null || need chromium
  package_web
  build_pinned
  "$root/tests/packages/check_web.sh" "$root"/build/web/*.tgz "$root/build/web/playground" "$pinned"
}

bench_web() {
  package_web
  need "${build_packages[@]}"
  configure release -DBERM_BENCH=ON
  compile release berm-bench-web
  node "$root/bench/web/web.mjs" "$root/build/release/bin/berm-bench-web"
}

format_web() {
  prepare_web
  sources '*.ts' '*.js' '*.mjs' '*.css' '*.html' |
    (cd "$root" && xargs prettier --log-level warn --print-width 100 "$@")
}

lint_web() {
  format_web --check
  tsc --project "$web" --noEmit
  tsc --project "$web/playground"
  (cd "$root" && eslint --config "$web/eslint.config.js" bindings/web tests/web bench/web)
}

# Godot

godot_headers=$root/build/godot/headers

# Sets `godot`, and has it write the header of its C interface.
prepare_godot() {
  if ! godot=$(command -v "${GODOT:-godot}"); then
    "$root/scripts/unpack_godot.sh" "$cache/godot"
    godot=$cache/godot/godot
  fi
  [ -f "$godot_headers/gdextension_interface.h" ] && return
  mkdir -p "$godot_headers"
  (cd "$godot_headers" && "$godot" --headless --dump-gdextension-interface >/dev/null)
}

package_godot() {
  prepare_godot
  local out=$root/build/godot
  configure_bundled bundled -DBERM_GODOT_HEADERS="$godot_headers"
  configure_windows -DBERM_GODOT_HEADERS="$godot_headers"
  compile bundled berm_godot
  compile windows berm_godot
  rm -rf "$out"/{demo,*.zip}
  "$root/scripts/stage_godot.sh" "$out/demo" "$root"/build/bundled/lib/libberm_godot.so \
    "$root"/build/windows/lib/berm_godot.dll
  cd "$out/demo" || exit
  strip addons/berm/bin/*.so
  x86_64-w64-mingw32-strip addons/berm/bin/*.dll
  cp -r "$root/build/windows/licences" addons/berm
  cmake -E tar cf "../berm-godot-$(sed -n 's/^version="\(.*\)"/\1/p' addons/berm/plugin.cfg).zip" \
    --format=zip addons
  cp -r "$root/adapters/godot/demo" .
  mv demo/project.godot .
}

import_godot_demo() {
  package_godot
  "$root/scripts/import_godot.sh" "$godot" >/dev/null
}

demo_godot() {
  import_godot_demo
  "$godot"
}

test_godot() {
  need unzip xvfb xauth
  package_godot
  "$root/tests/packages/check_godot.sh" "$root"/build/godot/*.zip "$godot"
}

bench_godot() {
  need xvfb xauth
  import_godot_demo
  local run
  for run in "30 2000" "120 20000"; do
    # shellcheck disable=SC2086
    xvfb-run --auto-servernum "$godot" --audio-driver Dummy --script "$root/bench/godot/drive.gd" \
      -- $run 2>&1 | grep -E "m/s|MiB|ERROR"
  done
}

# Godot is GDScript's type checker and linter. It must load the library to know its classes.
lint_godot() {
  prepare_godot
  configure release -DBERM_GODOT_HEADERS="$godot_headers"
  compile release berm_godot
  "$root/scripts/lint_gdscript.sh" "$godot" "$root/build/release/lib/libberm_godot.so"
}
