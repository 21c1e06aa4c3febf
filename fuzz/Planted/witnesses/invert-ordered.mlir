// FORMAT: 1
// PIPELINE: planted-invert-ordered
// KIND: wrong-result
// WHY: differs
// PASS: planted-invert-ordered
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<0xFF800000> : tensor<f32>, 1.000000e+01 : f32, dense<0x7FC00000> : vector<f32>]
// EXPECTED: nan
// ACTUAL: 0
module {
  func.func @main(%arg0: memref<f32>, %arg1: f32, %arg2: vector<f32>) -> vector<f32> {
    %cst = arith.constant dense<0.000000e+00> : vector<f32>
    %0 = arith.cmpf olt, %cst, %arg2 : vector<f32>
    %1 = arith.select %0, %cst, %arg2 : vector<i1>, vector<f32>
    return %1 : vector<f32>
  }
}
