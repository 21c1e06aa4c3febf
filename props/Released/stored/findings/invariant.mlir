// FORMAT: 1
// PIPELINE: cse
// KIND: invariant
// PASS: cse
// REASON: keeps-every-op: an op is gone
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: keeps-every-op: an op is gone
module {
  func.func @f(%arg0: memref<2xi32>) -> i32 {
    %0 = affine.load %arg0[1] : memref<2xi32>
    %1 = affine.load %arg0[1] : memref<2xi32>
    %2 = arith.addi %0, %1 : i32
    return %2 : i32
  }
}
