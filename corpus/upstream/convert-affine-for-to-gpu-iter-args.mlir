// FORMAT: 1
// The loop has iter_args.
// The pass reads memory that is not its own, so no kind is expected.
// EXPECT: known-fault
// PIPELINE: convert-affine-for-to-gpu{gpu-thread-dims=0}
// PASS: convert-affine-for-to-gpu
module {
  func.func @main(%arg0: i32) -> i32 {
    %0 = affine.for %arg1 = 0 to 0 iter_args(%arg2 = %arg0) -> (i32) {
      affine.yield %arg2 : i32
    }
    return %0 : i32
  }
}
