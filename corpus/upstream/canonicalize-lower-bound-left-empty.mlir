// FORMAT: 1
// In a loop without trips, every result of an inner lower bound is dropped.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op expected lower bound map to have at least one
// PATTERN: folding
// PASS: canonicalize
// REASON: 'affine.for' op expected lower bound map to have at least one result
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.for' op expected lower bound map to have at least one result
#map = affine_map<(d0) -> (0, d0)>
#map1 = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: memref<i32>, %arg1: i32) {
    affine.for %arg2 = 0 to 0 {
      %0 = affine.for %arg3 = max #map(%arg2) to #map1(%arg2) iter_args(%arg4 = %arg1) -> (i32) {
        affine.yield %arg1 : i32
      }
      memref.store %0, %arg0[] : memref<i32>
    }
    return
  }
}
