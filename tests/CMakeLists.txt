berm_find_dependencies(core REQUIRED)
berm_find_dependencies(tests REQUIRED)
include(GoogleTest)

set(BERM_SHARED ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
  "A folder with real files in data/ and examples/; the tests that need it skip without it")

berm_sources(sources support)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/shell[.]cpp$")
endif()
add_library(berm_test_support STATIC ${sources})
berm_configure(berm_test_support)
berm_optimise_lightly(berm_test_support)
target_include_directories(berm_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(berm_test_support PUBLIC berm::core GTest::gmock GTest::gtest_main fmt::fmt)
target_compile_definitions(berm_test_support PRIVATE
  BERM_ROOT="${PROJECT_SOURCE_DIR}" BERM_SHARED="${BERM_SHARED}"
  BERM_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# Makes berm-<name>-tests from the given folders. Tests are quick, so they are built for the
# compiler's speed rather than their own.
function(berm_tests name)
  berm_sources(sources ${ARGN})
  add_executable(berm-${name}-tests ${sources})
  berm_configure(berm-${name}-tests)
  if(NOT MSVC)
    target_compile_options(berm-${name}-tests PRIVATE $<IF:$<CONFIG:Release>,-Og,-O0>)
  endif()
  target_link_libraries(berm-${name}-tests PRIVATE berm_test_support)
  gtest_discover_tests(berm-${name}-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

add_subdirectory(released)
add_executable(berm-pinned EXCLUDE_FROM_ALL packages/pinned_worlds.cpp)
berm_configure(berm-pinned)
target_include_directories(berm-pinned PRIVATE .)
target_link_libraries(berm-pinned PRIVATE berm_scenario)

if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()
berm_tests(core ${system}
  base ground features generate sculpt earthworks water rivers erosion instances blocks mesh store world stream)
target_link_libraries(berm-core-tests PRIVATE berm_scenario berm_probe hwy::hwy SQLite::SQLite3)
# The macros of windows.h must reach no other file.
set_source_files_properties(windows/files_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# It derives from one of the core's classes, which have no run-time type information.
set_source_files_properties(features/own_kind_test.cpp PROPERTIES
  COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-fno-rtti> SKIP_UNITY_BUILD_INCLUSION ON)

if(BERM_C)
  berm_tests(c bindings)
  target_link_libraries(berm-c-tests PRIVATE berm::c)
endif()

if(BERM_BULLET)
  berm_tests(bullet adapters)
  target_link_libraries(berm-bullet-tests PRIVATE berm::bullet)
endif()

if(NOT BERM_FORMATS)
  return()
endif()
berm_find_dependencies(formats REQUIRED)
if(BERM_CLI)
  berm_tests(product formats render cli)
  berm_find_dependencies(render REQUIRED)
  target_link_libraries(berm-product-tests PRIVATE berm::render glm::glm PkgConfig::epoxy)
  add_dependencies(berm-product-tests berm berm-demo berm-quickstart berm-tutorial berm-snow
    berm-replicate berm-game)
else()
  berm_tests(product formats)
endif()
target_link_libraries(berm-product-tests PRIVATE
  berm_scenario berm::formats GDAL::GDAL nlohmann_json::nlohmann_json PkgConfig::tinygltf
  OpenEXR::OpenEXR)

if(BERM_EDITOR)
  berm_tests(editor editor)
  target_link_libraries(berm-editor-tests PRIVATE berm_workbench nlohmann_json::nlohmann_json)
  add_dependencies(berm-editor-tests berm)
endif()

if(BERM_PYTHON AND BERM_CLI)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  set(pytest ${Python_EXECUTABLE} -B -m pytest -q)
  add_test(NAME Python.Package COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/python/test_package.py
    ${CMAKE_CURRENT_SOURCE_DIR}/python/test_forking.py ${CMAKE_CURRENT_SOURCE_DIR}/python/test_game.py
    ${CMAKE_CURRENT_SOURCE_DIR}/released/test_program.py)
  add_test(NAME Python.EditKeywords
    COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/python/test_edit_keywords.py)
  add_test(NAME Python.Cluster COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/python/loopback_alone.sh
    ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/python/test_cluster.py)
  set_tests_properties(Python.Package Python.Cluster PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1"
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()

berm_tests(fuzz fuzz)
target_link_libraries(berm-fuzz-tests PRIVATE berm_fuzz_targets)
