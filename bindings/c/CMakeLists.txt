find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)

berm_sources(sources .)
berm_library(c SHARED ${sources} $<TARGET_OBJECTS:berm_text>)
target_link_libraries(berm_c PRIVATE berm::core fmt::fmt Iconv::Iconv)
target_link_options(berm_c PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--as-needed,--no-undefined>"
  $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map>)
set_target_properties(berm_c PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION 0 INTERFACE_COMPILE_FEATURES c_std_99)
