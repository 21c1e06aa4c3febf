// FORMAT: 1
// A function whose address is taken gets an out-parameter, but its func.constant keeps the old
// type.
// EXPECT: known-fault
// PIPELINE: buffer-results-to-out-params
// KIND: invalid-ir
// PASS: buffer-results-to-out-params
// REASON: 'func.constant' op reference to function with mismatched type
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'func.constant' op reference to function with mismatched type
module {
  func.func private @f1(%arg0: memref<10xi32>, %arg1: f64, %arg2: index, %arg3: index) -> (memref<10xi32>, i64, f32) {
    %c0_i64 = arith.constant 0 : i64
    %cst = arith.constant 0.000000e+00 : f32
    return %arg0, %c0_i64, %cst : memref<10xi32>, i64, f32
  }
  func.func @main(%arg0: memref<10xi32>) {
    %cst = arith.constant 0.000000e+00 : f64
    %c0 = arith.constant 0 : index
    %f = constant @f1 : (memref<10xi32>, f64, index, index) -> (memref<10xi32>, i64, f32)
    %0:3 = call_indirect %f(%arg0, %cst, %c0, %c0) : (memref<10xi32>, f64, index, index) -> (memref<10xi32>, i64, f32)
    return
  }
}
