find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

berm_sources(sources .)
add_executable(berm ${sources})
berm_configure(berm)
# CLI11 is slow to compile, and runs once.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
target_include_directories(berm PRIVATE ..)
target_link_libraries(berm PRIVATE
  berm::formats berm::render berm_probe CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
if(BERM_EDITOR)
  target_compile_definitions(berm PRIVATE BERM_EDITOR)
  target_link_libraries(berm PRIVATE berm_editor)
endif()
