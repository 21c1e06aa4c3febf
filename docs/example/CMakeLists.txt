cmake_minimum_required(VERSION 3.25)
project(Toy LANGUAGES C CXX)

find_package(Assay 0.1 REQUIRED)

add_executable(toy-assay Toy.cpp)
target_link_libraries(toy-assay PRIVATE Assay::Driver)
