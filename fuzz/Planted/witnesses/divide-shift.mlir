// FORMAT: 1
// PIPELINE: planted-divide-shift
// KIND: undefined-behavior
// WHY: undefined out-of-bounds
// PASS: planted-divide-shift
// REASON: @main: out of bounds: index [-1] in sizes [1]
// ENTRY: main
// INPUTS: [-1, dense<-2> : tensor<1xi32>]
// EXPECTED: [-2]
// ACTUAL: out of bounds: index [-1] in sizes [1]
module {
  func.func @main(%arg0: i64, %arg1: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %c2_i64 = arith.constant 2 : i64
    %0 = arith.divsi %arg0, %c2_i64 : i64
    %c1 = arith.constant 1 : index
    %1 = scf.for %arg2 = %c0 to %c1 step %c1 iter_args(%arg3 = %arg0) -> (i64) {
      %2 = arith.index_cast %0 : i64 to index
      %3 = memref.load %arg1[%2] : memref<1xi32>
      %4 = arith.extui %3 : i32 to i64
      scf.yield %4 : i64
    }
    return
  }
}
