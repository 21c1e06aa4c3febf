// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: wrong-result
// WHY: differs
// PASS: transform-interpreter
// REASON: @f: result 0 differs
// ENTRY: f
// INPUTS: [-3 : index]
// EXPECTED: 0
// ACTUAL: 1
module {
  func.func @f(%arg0: index) -> index {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %0 = scf.for %arg1 = %c0 to %arg0 step %c2 iter_args(%arg2 = %c0) -> (index) {
      %c1 = arith.constant 1 : index
      scf.yield %c1 : index
    }
    return %0 : index
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %0 {factor = 2 : i64} : !transform.any_op
      transform.yield
    }
  }
}
