// FORMAT: 1
// An affine.for that carries a memref gets an operand for its ownership, but keeps its old
// operand segment sizes.
// EXPECT: known-fault
// PIPELINE: buffer-deallocation-pipeline
// KIND: invalid-ir
// PASS: buffer-deallocation-pipeline
// REASON: 'affine.for' op operand count (3) does not match with the total size (2) specified in attribute 'operandSegmentSizes'
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.for' op operand count (3) does not match with the total size (2) specified in attribute 'operandSegmentSizes'
module {
  func.func @main(%arg0: i8, %arg1: memref<*xi8>) -> i64 {
    %c0_i64 = arith.constant 0 : i64
    %0:2 = affine.for %arg2 = 0 to 6 step 3 iter_args(%arg3 = %arg1, %arg4 = %c0_i64) -> (memref<*xi8>, i64) {
      %1 = arith.extsi %arg0 : i8 to i64
      affine.yield %arg3, %1 : memref<*xi8>, i64
    }
    return %0#1 : i64
  }
}
