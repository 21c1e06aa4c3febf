// FORMAT: 1
// A DMA is erased with its tag, although it writes to another buffer.
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: wrong-result
// WHY: differs
// PASS: transform-interpreter
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[46, 72]> : tensor<2xi32>]
// EXPECTED: [72, 72]
// ACTUAL: [46, 72]
// DETAILS: 1 of 2 elements differ, the first at [0]
module {
  func.func @main(%arg0: memref<2xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %alloca = memref.alloca() : memref<i32>
    memref.dma_start %arg0[%c1], %arg0[%c0], %c1, %alloca[], %c0, %c1 : memref<2xi32>, memref<2xi32>, memref<i32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      transform.memref.erase_dead_alloc_and_stores %arg0 : (!transform.any_op) -> ()
      transform.yield 
    }
  }
}
