include_directories(.)

berm_find_dependencies(core REQUIRED)
berm_sources(sources
  base ground features generate sculpt earthworks water rivers erosion instances blocks art mesh store world
  stream)
berm_library(core STATIC ${sources})
if(NOT MSVC)
  target_compile_options(berm_core PRIVATE -fno-exceptions -fno-rtti)
endif()
target_compile_options(berm_core PRIVATE
  # GCC packs a Vec2 that came in two registers through memory, which stalls every query.
  $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
target_compile_definitions(berm_core PRIVATE BERM_VERSION="${PROJECT_VERSION}")
target_link_libraries(berm_core PRIVATE
  fmt::fmt hwy::hwy SQLite::SQLite3 berm::xxhash berm::zstd Threads::Threads)

foreach(source IN LISTS sources)
  file(STRINGS ${source} is_kernel REGEX "foreach_target.h")
  if(is_kernel)
    set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS "${BERM_KERNEL_DEFINITIONS}"
      COMPILE_OPTIONS $<$<BOOL:${EMSCRIPTEN}>:-O2>)
  endif()
endforeach()
if(EMSCRIPTEN)
  # Every visitor downloads it, so all but the kernels is built for size.
  target_compile_options(berm_core PRIVATE -Os)
endif()

if(NOT BERM_BUNDLED AND EXISTS ${BERM_xxhash_HEADERS}/xxh_x86dispatch.h)
  include(CheckLibraryExists)
  check_library_exists(${BERM_xxhash_LIBRARY} XXH3_128bits_withSeed_dispatch "" berm_xxhash_dispatch)
  if(berm_xxhash_dispatch)
    target_compile_definitions(berm_core PRIVATE BERM_XXHASH_DISPATCH)
  endif()
endif()

# The readers that need no GDAL, which the C library has too.
if(BERM_FORMATS OR BERM_C)
  berm_find_dependencies(text REQUIRED)
  berm_sources(text_sources formats/text)
  list(APPEND text_sources ${CMAKE_CURRENT_SOURCE_DIR}/formats/import/vox.cpp)
  berm_library(text OBJECT ${text_sources})
  target_link_libraries(berm_text PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
endif()

if(BERM_FORMATS)
  berm_find_dependencies(formats REQUIRED)
  berm_sources(sources formats)
  list(REMOVE_ITEM sources ${text_sources})
  berm_library(formats STATIC ${sources} $<TARGET_OBJECTS:berm_text>)
  target_link_libraries(berm_formats
    PUBLIC berm::core
    PRIVATE fmt::fmt GDAL::GDAL Iconv::Iconv meshoptimizer::meshoptimizer
      nlohmann_json::nlohmann_json OpenEXR::OpenEXR pugixml::pugixml PkgConfig::spng PkgConfig::tinygltf)
endif()

if(BERM_RENDER)
  berm_find_dependencies(render REQUIRED)
  berm_sources(sources render)
  berm_library(render STATIC ${sources})
  target_link_libraries(berm_render PUBLIC berm::core PRIVATE fmt::fmt glm::glm PkgConfig::epoxy)
  include(${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake)
  berm_embed_shaders(berm_render ${CMAKE_CURRENT_SOURCE_DIR}/render/shaders)
  berm_embed_shaders(berm_render ${PROJECT_SOURCE_DIR}/shaders)
endif()
