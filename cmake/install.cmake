# `cmake --install`, find_package(berm), pkg-config, and `cpack` for a .deb.

include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/berm)

# Writes <name>.pc, which finds the rest from its own place, so that an installation can be moved.
function(berm_pkg_config name library summary requires)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
    BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE to_headers)
  if(library STREQUAL formats)
    set(more_libs "-lmeshoptimizer ") # It has no .pc file to require.
  endif()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/berm.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# The static libraries would need the bundled ones installed beside them, over the system's own.
if(BERM_BUNDLED)
  set(parts c)
else()
  set(parts core formats render bullet c)
  berm_pkg_config(berm core "${PROJECT_DESCRIPTION}" "fmt libhwy sqlite3 libxxhash libzstd")
endif()
set(formats_pc "Importers and exporters for Berm" "berm gdal OpenEXR pugixml spng tinygltf")
set(render_pc "Berm's renderer" "berm epoxy")
set(bullet_pc "Berm's collision for Bullet" "berm bullet")
set(c_pc "Berm for C")

foreach(part IN LISTS parts)
  if(NOT TARGET berm_${part})
    continue()
  endif()
  install(TARGETS berm_${part} EXPORT berm-${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT berm-${part} NAMESPACE berm:: DESTINATION ${config_folder})
  if(${part}_pc)
    berm_pkg_config(berm-${part} ${part} ${${part}_pc} "")
  endif()
endforeach()

write_basic_package_version_file(berm-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/berm-config.cmake cmake/dependencies.cmake
  ${PROJECT_BINARY_DIR}/berm-config-version.cmake DESTINATION ${config_folder})
if(BERM_BUNDLED)
  install(FILES include/berm/berm.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/berm)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/licences TYPE DOC)
else()
  install(DIRECTORY include/berm TYPE INCLUDE)
endif()
install(DIRECTORY shaders DESTINATION ${CMAKE_INSTALL_DATADIR}/berm)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

if(BERM_CLI)
  install(TARGETS berm)
  install(FILES apps/cli/completion.bash RENAME berm
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  else()
    set(CPACK_GENERATOR DEB)
  endif()
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The Berm project")
  set(CPACK_PACKAGE_DESCRIPTION "The command line, the editor, and libraries for C++ and C.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  if(BERM_CLI)
    # These are loaded while it runs.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1, libopengl0, libgl1-mesa-dri")
  endif()
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "fonts-inter, pkg-config, libfmt-dev, libhwy-dev, libsqlite3-dev, libxxhash-dev, libzstd-dev")
  string(CONCAT CPACK_DEBIAN_PACKAGE_SUGGESTS "libgdal-dev, nlohmann-json3-dev, libpugixml-dev, "
    "libopenexr-dev, libspng-dev, libtinygltf-dev, libmeshoptimizer-dev, "
    "libepoxy-dev, libglm-dev, libbullet-dev")
  include(CPack)
endif()
