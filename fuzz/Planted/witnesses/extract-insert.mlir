// FORMAT: 1
// PIPELINE: planted-extract-insert
// KIND: wrong-result
// WHY: differs
// PASS: planted-extract-insert
// REASON: @f1: result 0 differs
// ENTRY: f1
// INPUTS: []
// EXPECTED: 0
// ACTUAL: 1
module {
  func.func @f1() -> f32 {
    %cst = arith.constant 0.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant dense<1.000000e+00> : tensor<1xf32>
    %c0 = arith.constant 0 : index
    %inserted = tensor.insert %cst into %cst_0[%c0] : tensor<1xf32>
    %0 = scf.for %arg0 = %c0 to %c1 step %c1 iter_args(%arg1 = %cst) -> (f32) {
      %extracted = tensor.extract %inserted[%arg0] : tensor<1xf32>
      scf.yield %extracted : f32
    }
    return %0 : f32
  }
}
