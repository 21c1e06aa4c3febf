// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: invalid-ir
// WHY: fails-to-verify op expects only one operation to mask
// PASS: transform-interpreter
// REASON: 'vector.mask' op expects only one operation to mask
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'vector.mask' op expects only one operation to mask
module {
  func.func @f(%arg0: memref<1x1xi32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<false> : vector<1x1xi1>
    %cst_0 = arith.constant dense<0> : vector<1x1xi32>
    vector.mask %cst { vector.transfer_write %cst_0, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<1x1xi32>, memref<1x1xi32> } : vector<1x1xi1>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.transfer_to_scf
      } : !transform.any_op
      transform.yield
    }
  }
}
