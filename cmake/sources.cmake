# With BERM_BUNDLED, what the core and the C library need is built from these pinned sources. Each is
# downloaded, unless BERM_SOURCES has a folder of its name or FETCHCONTENT_SOURCE_DIR_<NAME> is set.
# With a new version, give the folder that `dev` unpacks them in a new number.

include(FetchContent)

# Sets <name>_SOURCE_DIR. The other arguments are FetchContent_Declare's.
function(berm_fetch name)
  string(TOUPPER ${name} capitals)
  if(BERM_SOURCES AND NOT FETCHCONTENT_SOURCE_DIR_${capitals})
    set(FETCHCONTENT_SOURCE_DIR_${capitals} ${BERM_SOURCES}/${name})
  endif()
  # Their own CMake files would add options, tests and programs to the user's project.
  FetchContent_Declare(${name} ${ARGN} SOURCE_SUBDIR not-built)
  FetchContent_MakeAvailable(${name})
  set(${name}_SOURCE_DIR ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

function(berm_fetch_tag name repository tag)
  berm_fetch(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW ON)
  set(${name}_SOURCE_DIR ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# Makes the static library berm_<name>, also known as `alias`, from the files that match the
# patterns after `headers`. Both are relative to the sources.
function(berm_bundle name alias headers)
  list(TRANSFORM ARGN PREPEND ${${name}_SOURCE_DIR}/ OUTPUT_VARIABLE patterns)
  file(GLOB sources ${patterns})
  if(NOT sources)
    message(FATAL_ERROR "${${name}_SOURCE_DIR} has no ${ARGN}; see docs/installing.md")
  endif()
  add_library(berm_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(${alias} ALIAS berm_${name})
  target_include_directories(berm_${name} SYSTEM PUBLIC ${${name}_SOURCE_DIR}/${headers})
  set_target_properties(berm_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_STANDARD 20)
  target_compile_options(berm_${name} PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/utf-8>)
endfunction()

berm_fetch_tag(fmt fmtlib/fmt 9.1.0)
berm_bundle(fmt fmt::fmt include src/format.cc)

# Older ones lack operations on doubles in WebAssembly.
berm_fetch_tag(highway google/highway 1.2.0)
berm_bundle(highway hwy::hwy . hwy/abort.cc hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
target_compile_definitions(berm_highway PUBLIC HWY_STATIC_DEFINE)

berm_fetch(sqlite URL https://sqlite.org/2022/sqlite-amalgamation-3400100.zip DOWNLOAD_EXTRACT_TIMESTAMP ON
  URL_HASH SHA256=49112cc7328392aa4e3e5dae0b2f6736d0153430143d21f69327788ff4efe734)
berm_bundle(sqlite SQLite::SQLite3 . sqlite3.c)
target_compile_definitions(berm_sqlite PRIVATE SQLITE_OMIT_LOAD_EXTENSION)

berm_fetch_tag(xxhash Cyan4973/xxHash v0.8.1)
berm_bundle(xxhash berm::xxhash . xxhash.c)

berm_fetch_tag(zstd facebook/zstd v1.5.4)
berm_bundle(zstd berm::zstd lib lib/common/*.c lib/compress/*.c lib/decompress/*.c)
target_compile_definitions(berm_zstd PRIVATE ZSTD_DISABLE_ASM)

set(berm_bundled fmt hwy SQLite3 xxhash zstd)

if(BERM_C OR BERM_FORMATS)
  berm_fetch_tag(json nlohmann/json v3.11.2)
  add_library(berm_json INTERFACE)
  add_library(nlohmann_json::nlohmann_json ALIAS berm_json)
  target_include_directories(berm_json SYSTEM INTERFACE ${json_SOURCE_DIR}/include)
  list(APPEND berm_bundled nlohmann_json)
endif()

if(BERM_TESTS)
  berm_fetch_tag(googletest google/googletest release-1.12.1)
  set(INSTALL_GTEST OFF)
  add_subdirectory(${googletest_SOURCE_DIR} googletest EXCLUDE_FROM_ALL SYSTEM)
  list(APPEND berm_bundled GTest)
endif()

# Whatever is built from these ships with their licences. SQLite has none.
foreach(name fmt highway json xxhash zstd)
  if(${name}_SOURCE_DIR)
    file(GLOB licences LIST_DIRECTORIES OFF ${${name}_SOURCE_DIR}/LICENSE*)
    file(COPY ${licences} DESTINATION ${PROJECT_BINARY_DIR}/licences/${name})
  endif()
endforeach()
if(EMSCRIPTEN)
  file(COPY ${EMSCRIPTEN_ROOT_PATH}/LICENSE ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT
    DESTINATION ${PROJECT_BINARY_DIR}/licences/emscripten)
elseif(MINGW AND EXISTS /usr/share/doc/mingw-w64-common/copyright)
  file(COPY /usr/share/doc/mingw-w64-common/copyright DESTINATION ${PROJECT_BINARY_DIR}/licences/mingw-w64)
endif()
