berm_find_dependencies(core REQUIRED)

berm_sources(sources src)
add_library(berm_godot MODULE ${sources} $<TARGET_OBJECTS:berm_text>)
berm_configure(berm_godot)
target_include_directories(berm_godot SYSTEM PRIVATE ${BERM_GODOT_HEADERS})
target_link_libraries(berm_godot PRIVATE berm::core fmt::fmt)
# Godot has its own zstd and others, which must not be taken for Berm's.
target_link_options(berm_godot PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--no-undefined>
  $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map>)
if(WIN32)
  set_target_properties(berm_godot PROPERTIES PREFIX "")
endif()
