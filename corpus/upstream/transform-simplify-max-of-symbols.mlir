// FORMAT: 1
// An affine.max whose symbols repeat is simplified to the wrong one.
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: wrong-result
// WHY: differs
// PASS: transform-interpreter
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : index]
// EXPECTED: 3
// ACTUAL: 0
#map = affine_map<()[s0, s1, s2] -> (s2, s0, s1)>
module {
  func.func @main(%arg0: index) -> index {
    %c0 = arith.constant 0 : index
    %0 = affine.max #map()[%c0, %c0, %arg0]
    return %0 : index
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["affine.max"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.affine.simplify_min_max_affine_ops %0 : !transform.any_op
      transform.yield 
    }
  }
}
