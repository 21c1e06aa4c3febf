# A compiler that uses one transform: from the installed package or, given
# ASSAY_GIT_URL and ASSAY_GIT_TAG, through FetchContent.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)

if(ASSAY_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Assay GIT_REPOSITORY ${ASSAY_GIT_URL} GIT_TAG ${ASSAY_GIT_TAG})
  FetchContent_MakeAvailable(Assay)
else()
  find_package(Assay 0.1 REQUIRED)

  # No public header may need one that is not installed.
  get_target_property(include_dir Assay::Support INTERFACE_INCLUDE_DIRECTORIES)
  list(GET include_dir 0 include_dir)
  file(GLOB_RECURSE headers RELATIVE ${include_dir} ${include_dir}/assay/*.h)
  list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
  file(WRITE ${PROJECT_BINARY_DIR}/Headers.cpp ${headers})
  add_library(headers OBJECT ${PROJECT_BINARY_DIR}/Headers.cpp)
  target_link_libraries(headers PRIVATE Assay::Support)
endif()

add_executable(consumer Consumer.cpp)
target_link_libraries(consumer PRIVATE Assay::Signature)
