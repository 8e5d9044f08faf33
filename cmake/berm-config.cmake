# find_package(berm [COMPONENTS core formats render bullet c]) defines berm::<component> for each
# one that was installed and has what it needs.

include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)

set(berm_FOUND FALSE)
foreach(berm_part c core formats render bullet)
  set(berm_${berm_part}_FOUND FALSE)
  if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/berm-${berm_part}.cmake
      AND (berm_part STREQUAL c OR CMAKE_CXX_COMPILER_LOADED)
      AND (berm_part MATCHES "^(c|core)$" OR berm_core_FOUND))
    berm_find_dependencies(${berm_part} QUIET)
    if(berm_${berm_part}_usable)
      include(${CMAKE_CURRENT_LIST_DIR}/berm-${berm_part}.cmake)
      set(berm_${berm_part}_FOUND TRUE)
      set(berm_FOUND TRUE)
    endif()
  endif()
endforeach()

if(NOT berm_FIND_COMPONENTS AND CMAKE_CXX_COMPILER_LOADED)
  set(berm_FIND_COMPONENTS core)
  set(berm_FIND_REQUIRED_core TRUE)
endif()
foreach(berm_part IN LISTS berm_FIND_COMPONENTS)
  if(berm_FIND_REQUIRED_${berm_part} AND NOT berm_${berm_part}_FOUND)
    set(berm_FOUND FALSE)
    string(APPEND berm_NOT_FOUND_MESSAGE "berm::${berm_part} was not installed, or lacks a library "
      "that ${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake lists for it or for the core. ")
  endif()
endforeach()
