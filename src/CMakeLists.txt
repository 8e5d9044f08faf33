find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# Makes berm::<name> from the given folders.
function(berm_library name)
  berm_sources(sources ${ARGN})
  add_library(berm_${name} STATIC ${sources})
  add_library(berm::${name} ALIAS berm_${name})
  berm_configure(berm_${name})
  target_include_directories(berm_${name}
    PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(berm_${name} PRIVATE fmt::fmt)
endfunction()

berm_library(core base ground generate sculpt earthworks water instances blocks mesh store world stream)
target_compile_options(berm_core PRIVATE -fno-exceptions -fno-rtti
  # GCC packs a Vec2 that came in two registers through memory, which stalls every query.
  $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
target_compile_definitions(berm_core PRIVATE BERM_VERSION="${PROJECT_VERSION}")
target_link_libraries(berm_core PRIVATE
  hwy::hwy SQLite::SQLite3 PkgConfig::xxhash PkgConfig::zstd Threads::Threads)

if(BERM_FORMATS)
  find_package(GDAL REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(pugixml REQUIRED)
  pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
  berm_library(formats formats)
  target_link_libraries(berm_formats
    PUBLIC berm::core
    PRIVATE GDAL::GDAL nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::tinygltf)
endif()

if(BERM_RENDER)
  find_package(glm REQUIRED)
  pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
  berm_library(render render)
  target_link_libraries(berm_render PUBLIC berm::core PRIVATE glm::glm PkgConfig::epoxy)
  include(${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake)
  berm_embed_shaders(berm_render ${CMAKE_CURRENT_SOURCE_DIR}/render/shaders)
endif()
