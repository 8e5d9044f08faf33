# Another project, which has exceptions and RTTI switched off.
cmake_minimum_required(VERSION 3.25)
project(host CXX)

add_compile_options(-fno-exceptions -fno-rtti)
if(DEFINED BERM_URL)
  include(FetchContent)
  FetchContent_Declare(berm GIT_REPOSITORY ${BERM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(berm)
else()
  find_package(berm 0.1 REQUIRED COMPONENTS core formats render bullet c)
endif()

add_executable(host quickstart.cpp)
target_link_libraries(host PRIVATE berm::core)
