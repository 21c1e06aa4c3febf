// FORMAT: 1
// PIPELINE: planted-lowering-element
// KIND: undefined-behavior
// WHY: undefined misaligned
// PASS: planted-lowering-element
// REASON: @main: misaligned: the address is no multiple of 8
// ENTRY: main
// INPUTS: [-0.74645286103199449, dense<[0.03292894280762565, -1.2218370883882148]> : tensor<2xf64>]
// EXPECTED: [0.03292894280762565, -0.7464528610319945]
// ACTUAL: misaligned: the address is no multiple of 8
module {
  func.func @main(%arg0: f64, %arg1: memref<2xf64>) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    scf.for %arg2 = %c1 to %c2 step %c1 {
      memref.store %arg0, %arg1[%arg2] : memref<2xf64>
    }
    return
  }
}
