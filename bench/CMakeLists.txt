find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(GDAL REQUIRED)

berm_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/(jolt|web/native).cpp$")
add_executable(berm-bench ${sources} jolt.cpp)
berm_configure(berm-bench)
target_link_libraries(berm-bench PRIVATE berm::formats berm_probe fmt::fmt GDAL::GDAL)

add_executable(berm-bench-web web/native.cpp)
berm_configure(berm-bench-web)
target_link_libraries(berm-bench-web PRIVATE berm::core)

# A peer that is not installed is reported as missing.
find_package(embree 3 QUIET)
pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(embree_FOUND)
  target_link_libraries(berm-bench PRIVATE embree)
  target_compile_definitions(berm-bench PRIVATE BERM_HAS_EMBREE)
endif()
if(bullet_FOUND)
  target_link_libraries(berm-bench PRIVATE PkgConfig::bullet)
  target_compile_definitions(berm-bench PRIVATE BERM_HAS_BULLET)
endif()

# conda-forge's build has no profiler and no debug renderer, whatever its CMake package says.
set(jolt_prefix ${PROJECT_SOURCE_DIR}/build/tools/jolt)
find_library(jolt_library Jolt PATHS ${jolt_prefix}/lib NO_DEFAULT_PATH)
if(jolt_library)
  target_link_libraries(berm-bench PRIVATE ${jolt_library})
  target_include_directories(berm-bench SYSTEM PRIVATE ${jolt_prefix}/include)
  set_source_files_properties(jolt.cpp PROPERTIES
    COMPILE_DEFINITIONS
      "BERM_HAS_JOLT;JPH_SHARED_LIBRARY;JPH_CROSS_PLATFORM_DETERMINISTIC;JPH_OBJECT_STREAM"
    COMPILE_OPTIONS "-mavx2;-mbmi;-mpopcnt;-mlzcnt;-mf16c")
endif()
