# Never installed.
add_library(AssayPlanted MODULE
  Calls.cpp Control.cpp Memory.cpp Plugin.cpp Scalars.cpp Subtle.cpp
  Transforms.cpp
  Corners/Affine.cpp Corners/Linalg.cpp Corners/Scf.cpp Corners/Tensor.cpp
  Corners/Tosa.cpp Corners/Vector.cpp
  Rare/Floats.cpp Rare/Integers.cpp)
assay_product_target(AssayPlanted)
set_target_properties(AssayPlanted PROPERTIES PREFIX "" DEFINE_SYMBOL "")
target_link_libraries(AssayPlanted PRIVATE AssayTransforms)

# One fault of each family; ci/planted runs them all.
set(run ${PROJECT_SOURCE_DIR}/ci/planted --build ${PROJECT_BINARY_DIR} --jobs 1
        minimum-signed unroll-remainder forward-index cse-call memref-tile exit-value)
add_test(NAME planted COMMAND ${run} --cases 5000 --out faulty)
add_test(NAME planted-sound COMMAND ${run} --cases 200 --sound --out sound)
add_test(NAME planted-witnesses
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/Corners/test-witnesses ${PROJECT_BINARY_DIR})
add_test(NAME planted-rare
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/Rare/test-witnesses ${PROJECT_BINARY_DIR})
add_test(NAME planted-pairs
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test-pairs ${PROJECT_BINARY_DIR})
