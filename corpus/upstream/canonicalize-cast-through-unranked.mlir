// FORMAT: 1
// Two casts through an unranked memref, in a branch that need not run, are folded into a load
// although the ranks differ.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// PASS: canonicalize
// REASON: 'memref.load' op incorrect number of indices for load, expected 2 but got 0
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'memref.load' op incorrect number of indices for load, expected 2 but got 0
module {
  func.func @main(%arg0: i32, %arg1: i1, %arg2: memref<5x2xi32>) -> i32 {
    %cast = memref.cast %arg2 : memref<5x2xi32> to memref<*xi32>
    %0 = scf.if %arg1 -> (i32) {
      scf.yield %arg0 : i32
    } else {
      %cast_0 = memref.cast %cast : memref<*xi32> to memref<i32>
      %1 = memref.load %cast_0[] : memref<i32>
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
