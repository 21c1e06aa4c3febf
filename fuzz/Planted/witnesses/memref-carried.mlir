// FORMAT: 1
// PIPELINE: planted-memref-carried
// KIND: wrong-result
// WHY: differs
// PASS: planted-memref-carried
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: 0
// ACTUAL: poison
module {
  func.func @main() -> i64 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc() : memref<i32>
    %c0_i64 = arith.constant 0 : i64
    %c2 = arith.constant 2 : index
    %0 = scf.for %arg0 = %c0 to %c2 step %c1 iter_args(%arg1 = %c0_i64) -> (i64) {
      %1 = arith.cmpi eq, %arg0, %c0 : index
      scf.if %1 {
        %c0_i32 = arith.constant 0 : i32
        memref.store %c0_i32, %alloc[] : memref<i32>
      }
      %2 = memref.load %alloc[] : memref<i32>
      %3 = arith.extui %2 : i32 to i64
      scf.yield %3 : i64
    }
    return %0 : i64
  }
}
