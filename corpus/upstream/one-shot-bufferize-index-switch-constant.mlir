// FORMAT: 1
// A constant tensor yielded by scf.index_switch is written in place, so the output stores to
// a constant global.
// EXPECT: known-fault
// RESULT: 0
// PIPELINE: one-shot-bufferize
// KIND: undefined-behavior
// PASS: one-shot-bufferize
// REASON: @main: store to a constant
// ENTRY: main
// INPUTS: []
// EXPECTED: 0
// ACTUAL: store to a constant
// DETAILS:   at memref.store in @main (<module>:21:17)
// DETAILS:   allocated by memref.global (<module>:18:14)
module {
  func.func @main() -> tensor<i32> {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.index_switch %c0 -> tensor<i32> 
    default {
      %cst = arith.constant dense<0> : tensor<i32>
      scf.yield %cst : tensor<i32>
    }
    %inserted = tensor.insert %c0_i32 into %0[] : tensor<i32>
    return %inserted : tensor<i32>
  }
}
