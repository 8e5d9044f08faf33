add_library(berm_scenario STATIC scenario.cpp valley.cpp)
berm_configure(berm_scenario)
target_compile_options(berm_scenario PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
target_link_libraries(berm_scenario PUBLIC berm::core)

berm_find_dependencies(core REQUIRED)
add_executable(berm-same-bits same_bits.cpp)
berm_configure(berm-same-bits)
target_link_libraries(berm-same-bits PRIVATE berm_scenario hwy::hwy)
add_test(NAME Released.TheSameBitsOnEveryTargetAndAtAnyThreadCount COMMAND berm-same-bits)
# The longest test starts first, so that no core is idle at the end.
set_tests_properties(Released.TheSameBitsOnEveryTargetAndAtAnyThreadCount PROPERTIES COST 1000)

if(BERM_C)
  add_executable(berm-released-c program.c)
  berm_configure(berm-released-c)
  target_link_libraries(berm-released-c PRIVATE berm::c)
  add_test(NAME Released.TheCProgramRuns
    COMMAND berm-released-c ${CMAKE_CURRENT_SOURCE_DIR}/format-1/sampled.berm)
endif()
