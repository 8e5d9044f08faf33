find_package(fmt REQUIRED)
find_package(glfw3 REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

# All that needs no window, so that it can be tested with none.
berm_sources(sources .)
berm_sources(ui_sources ui)
list(FILTER sources EXCLUDE REGEX "/ui/[^/]*$")
add_library(berm_workbench STATIC ${sources})
berm_configure(berm_workbench)
target_include_directories(berm_workbench PUBLIC ..)
target_link_libraries(berm_workbench PUBLIC berm::formats berm::render fmt::fmt)

add_library(berm_editor STATIC ${ui_sources})
berm_configure(berm_editor)
target_compile_definitions(berm_editor PRIVATE GLFW_INCLUDE_NONE)
target_include_directories(berm_editor SYSTEM PRIVATE ${imgui_INCLUDEDIR}/backends)
target_link_libraries(berm_editor PUBLIC berm_workbench PRIVATE glfw PkgConfig::epoxy PkgConfig::imgui)
