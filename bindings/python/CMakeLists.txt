find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

# The package is put together in <build>/python/berm.
set(package ${PROJECT_BINARY_DIR}/python/berm)
file(GLOB files CONFIGURE_DEPENDS berm/*.py berm/*.pyi berm/py.typed)
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${package}/${name} COPYONLY)
endforeach()

berm_sources(sources native)
pybind11_add_module(berm_python MODULE NO_EXTRAS ${sources})
berm_configure(berm_python)
berm_optimise_lightly(berm_python)
set_target_properties(berm_python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
target_link_libraries(berm_python PRIVATE berm::formats berm::render)
target_link_options(berm_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

if(SKBUILD)
  install(TARGETS berm_python LIBRARY DESTINATION berm COMPONENT python)
endif()
