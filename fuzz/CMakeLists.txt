add_subdirectory(Planted)
add_subdirectory(Harness)
