// FORMAT: 1
// The descriptor of an unranked result is copied to an alloca of bytes, which promises no
// alignment, and is then loaded as pointers.
// EXPECT: known-fault
// PIPELINE: convert-to-llvm
// KIND: undefined-behavior
// PASS: convert-to-llvm
// REASON: @main: misaligned: the address is no multiple of 8
// ENTRY: main
// INPUTS: []
// EXPECTED: 0
// ACTUAL: misaligned: the address is no multiple of 8
// DETAILS:   at llvm.load in @main (<module>:6:13)
// DETAILS:   allocated by llvm.alloca in @main (<module>:5:10)
module {
  func.func private @f1() -> memref<*xf64>
  func.func @main() -> f64 {
    %c1 = arith.constant 1 : index
    %0 = call @f1() : () -> memref<*xf64>
    %cast = memref.cast %0 : memref<*xf64> to memref<0x3xf64>
    %cst = arith.constant 0.000000e+00 : f64
    %1 = scf.for %arg0 = %c1 to %c1 step %c1 iter_args(%arg1 = %cst) -> (f64) {
      %2 = memref.load %cast[%arg0, %arg0] : memref<0x3xf64>
      scf.yield %2 : f64
    }
    return %1 : f64
  }
}
