# Turns each <name>.glsl of a folder into a string literal that the target includes as
# "<name>.glsl.inc". It runs when configuring, so the lint finds the files without a build.
function(berm_embed_shaders target folder)
  file(GLOB shaders CONFIGURE_DEPENDS ${folder}/*.glsl)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/shaders)
  foreach(shader IN LISTS shaders)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader})
    cmake_path(GET shader FILENAME name)
    file(READ ${shader} text)
    file(CONFIGURE OUTPUT ${output}/${name}.inc CONTENT "R\"glsl(@text@)glsl\"\n" @ONLY)
  endforeach()
  target_include_directories(${target} PRIVATE ${output})
endfunction()
