// FORMAT: 1
// An alloc is hoisted out of a loop while its dealloc stays inside.
// EXPECT: known-fault
// PIPELINE: buffer-loop-hoisting
// KIND: undefined-behavior
// PASS: buffer-loop-hoisting
// REASON: @main: use after free
// ENTRY: main
// INPUTS: []
// EXPECTED: a defined run
// ACTUAL: use after free
// DETAILS:   at affine.store in @main (<module>:20:7)
// DETAILS:   allocated by memref.alloc in @main (<module>:18:16)
// DETAILS:   freed by memref.dealloc in @main (<module>:21:7)
module {
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c-2 = arith.constant -2 : index
    scf.for %arg0 = %c-2 to %c1 step %c1 {
      %alloc = memref.alloc() : memref<2xi64>
      %c0_i64 = arith.constant 0 : i64
      affine.store %c0_i64, %alloc[%c1] : memref<2xi64>
      memref.dealloc %alloc : memref<2xi64>
    }
    return
  }
}
