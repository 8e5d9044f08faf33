# Gives a target the flags that all of Berm's own code is built with.
function(berm_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    # A fused multiply-add rounds once where two operations round twice, so it would make results
    # depend on the instruction set.
    -ffp-contract=off -fno-fast-math -fno-math-errno -fno-semantic-interposition
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    # Settings structs are meant to be filled in part.
    -Wno-missing-field-initializers
    # GCC 12 sees overlapping copies in std::string where there are none (its bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    $<$<BOOL:${BERM_WERROR}>:-Werror>)
endfunction()

# Sets `result` to the sources in the given folders, so that a new file needs no registration.
function(berm_sources result)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()
