// FORMAT: 1
// A callee returns one tensor twice. The caller writes to one result in place, which changes
// the other.
// EXPECT: known-fault
// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// KIND: wrong-result
// PASS: one-shot-bufferize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [1 : i32, 1 : index]
// EXPECTED: 0
// ACTUAL: 1
module {
  func.func @main(%arg0: i32, %arg1: index) -> i32 {
    %0:2 = call @f1() : () -> (tensor<8xi32>, tensor<8xi32>)
    %c2 = arith.constant 2 : index
    %inserted = tensor.insert %arg0 into %0#0[%arg1] : tensor<8xi32>
    %extracted = tensor.extract %inserted[%arg1] : tensor<8xi32>
    %1 = scf.for %arg2 = %arg1 to %c2 step %arg1 iter_args(%arg3 = %extracted) -> (i32) {
      %extracted_0 = tensor.extract %0#1[%arg2] : tensor<8xi32>
      scf.yield %extracted_0 : i32
    }
    return %1 : i32
  }
  func.func private @f1() -> (tensor<8xi32>, tensor<8xi32>) {
    %0 = tensor.empty() : tensor<8xi32>
    %c0_i32 = arith.constant 0 : i32
    %1 = linalg.fill ins(%c0_i32 : i32) outs(%0 : tensor<8xi32>) -> tensor<8xi32>
    return %1, %1 : tensor<8xi32>, tensor<8xi32>
  }
}
