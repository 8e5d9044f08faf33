berm_find_dependencies(core REQUIRED)

berm_sources(sources .)
if(EMSCRIPTEN)
  include(../web/module.cmake)
  return()
endif()
berm_library(c SHARED ${sources} $<TARGET_OBJECTS:berm_text>)
target_link_libraries(berm_c PRIVATE berm::core fmt::fmt)
target_link_options(berm_c PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--as-needed,--no-undefined>"
  $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map>)
target_link_options(berm_c PRIVATE $<$<PLATFORM_ID:Darwin>:LINKER:-exported_symbol,_berm_*>)
if(WIN32)
  set_target_properties(berm_c PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
endif()
set_target_properties(berm_c PROPERTIES DEFINE_SYMBOL BERM_BUILDING_C
  VERSION ${PROJECT_VERSION} SOVERSION 0 INTERFACE_COMPILE_FEATURES c_std_99)
