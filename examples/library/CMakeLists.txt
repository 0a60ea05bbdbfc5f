cmake_minimum_required(VERSION 3.20)
project(xtr_example LANGUAGES CXX)

find_package(xtr 1.0 REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE xtr::xtr)
