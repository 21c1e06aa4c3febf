// FORMAT: 1
// PIPELINE: planted-memref-pitch
// KIND: wrong-result
// WHY: differs
// PASS: planted-memref-pitch
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: 3
// ACTUAL: 0
module {
  func.func @main(%arg0: i32) -> i32 {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc() : memref<2x3xi32>
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    scf.for %arg1 = %c0 to %c2 step %c1 {
      memref.store %arg0, %alloc[%arg1, %c0] : memref<2x3xi32>
    }
    %c0_i32 = arith.constant 0 : i32
    memref.store %c0_i32, %alloc[%c0, %c2] : memref<2x3xi32>
    %0 = scf.for %arg1 = %c0 to %c2 step %c1 iter_args(%arg2 = %c0_i32) -> (i32) {
      %1 = memref.load %alloc[%arg1, %c0] : memref<2x3xi32>
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
