# Gives a target the flags that all of Berm's own code is built with.
function(berm_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # A fused multiply-add rounds once where two operations round twice, so it would make results
  # depend on the instruction set. Each compiler is told to make none.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /permissive- /bigobj
      $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno
      $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
      # Settings structs are meant to be filled in part.
      -Wno-missing-field-initializers
      # GCC 12 sees overlapping copies in std::string where there are none (its bug 105329).
      $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
      # It takes a file that is compiled along with others for a header.
      $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>
      # Objects then say nothing of where the checkout is, so a cache of them serves any.
      -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=
      $<$<BOOL:${BERM_WERROR}>:-Werror>)
  endif()
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # Posts are numbered in 64 bits, and index arrays whose sizes have limits far under 32.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-shorten-64-to-32>
      $<$<CXX_COMPILER_ID:Clang>:-Wno-implicit-int-conversion-on-negation>)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # It spills AVX registers to a stack that it has not aligned for them (its bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move,-mbig-obj)
  endif()
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    # The kernels use operators, which scalable vectors lack, so they keep to NEON.
    target_compile_definitions(${target} PRIVATE
      "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-psabi>)
  endif()
  if(BERM_UNITY)
    berm_group_sources(${target})
  endif()
endfunction()

# Most of the compiler's time goes on headers, so it gets BERM_UNITY_FILES files of a target at once,
# or of one top folder of the core. A name in an anonymous namespace must be the only one there.
function(berm_group_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "^([A-Za-z]:)?/.*[.]cpp$")
  foreach(source IN LISTS sources)
    # A file that Highway compiles once for each target must stand alone, as must a program.
    file(STRINGS ${source} stands_alone REGEX "foreach_target.h|^int main")
    if(stands_alone)
      continue()
    endif()
    set(part all)
    if(target STREQUAL berm_core)
      file(RELATIVE_PATH part ${CMAKE_CURRENT_SOURCE_DIR} ${source})
      string(REGEX REPLACE "/.*" "" part ${part})
    endif()
    list(APPEND parts ${part})
    list(APPEND in_${part} ${source})
  endforeach()
  list(REMOVE_DUPLICATES parts)
  foreach(part IN LISTS parts)
    # The groups are of even size, so that none is left with a file or two.
    list(LENGTH in_${part} count)
    math(EXPR groups "(${count} + ${BERM_UNITY_FILES} - 1) / ${BERM_UNITY_FILES}")
    set(index 0)
    foreach(source IN LISTS in_${part})
      math(EXPR group "${index} * ${groups} / ${count}")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${part}_${group})
      math(EXPR index "${index} + 1")
    endforeach()
  endforeach()
endfunction()

# For code that is slow to compile and spends its time in other code, such as menus and bindings.
function(berm_optimise_lightly target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# Makes the library berm::<name>. The other arguments are add_library's.
function(berm_library name)
  add_library(berm_${name} ${ARGN})
  add_library(berm::${name} ALIAS berm_${name})
  berm_configure(berm_${name})
  target_include_directories(berm_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(berm_${name} PROPERTIES EXPORT_NAME ${name})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT BERM_INSTALL)
    set_target_properties(berm_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# An option for a part that has dependencies of its own.
function(berm_option name part help)
  set(berm_${part}_usable ON)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT DEFINED ${name} AND NOT (BERM_BUNDLED AND part STREQUAL text))
    berm_find_dependencies(${part} QUIET)
  endif()
  option(${name} ${help} ${berm_${part}_usable})
endfunction()

# Sets `result` to the sources in the given folders, so that a new file needs no registration.
function(berm_sources result)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  list(TRANSFORM patterns REPLACE "^[.]/" "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()
