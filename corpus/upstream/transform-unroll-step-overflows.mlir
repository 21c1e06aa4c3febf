// FORMAT: 1
// The step overflows when it is multiplied by the factor.
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: undefined-behavior
// WHY: undefined bad-step
// PASS: transform-interpreter
// REASON: @main: loop step is not positive
// ENTRY: main
// INPUTS: [9223372036854775807 : index]
// EXPECTED: a defined run
// ACTUAL: loop step is not positive
// DETAILS:   at scf.for in @main (<module>:16:10)
module {
  func.func @main(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg1 = %c0 to %arg0 step %arg0 iter_args(%arg2 = %c0_i32) -> (i32) {
      %c1_i32 = arith.constant 1 : i32
      scf.yield %c1_i32 : i32
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %0 {factor = 2 : i64} : !transform.any_op
      transform.yield 
    }
  }
}
