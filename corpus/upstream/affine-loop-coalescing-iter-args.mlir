// FORMAT: 1
// Two affine.for with iter_args become one whose yield has other types.
// EXPECT: known-fault
// PIPELINE: affine-loop-coalescing
// KIND: invalid-ir
// WHY: fails-to-verify op types mismatch between yield op and its paren
// PASS: affine-loop-coalescing
// REASON: 'affine.yield' op types mismatch between yield op and its parent
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.yield' op types mismatch between yield op and its parent
module {
  func.func @main(%arg0: i32) -> i32 {
    %0 = affine.for %arg1 = 0 to 0 iter_args(%arg2 = %arg0) -> (i32) {
      %1 = affine.for %arg3 = 0 to 0 iter_args(%arg4 = %arg0) -> (i32) {
        affine.yield %arg4 : i32
      }
      affine.yield %1 : i32
    }
    return %0 : i32
  }
}
