cmake_minimum_required(VERSION 3.25)
project(valley CXX)

find_package(berm REQUIRED)
add_executable(valley main.cpp)
target_link_libraries(valley PRIVATE berm::core)
