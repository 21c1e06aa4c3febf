// FORMAT: 1
// PIPELINE: planted-compare-narrow
// KIND: wrong-result
// WHY: differs
// PASS: planted-compare-narrow
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-2 : i32]
// EXPECTED: 1
// ACTUAL: 0
module {
  func.func @main(%arg0: i32) -> i1 {
    %0 = arith.extui %arg0 : i32 to i64
    %c0_i64 = arith.constant 0 : i64
    %1 = arith.cmpi sgt, %0, %c0_i64 : i64
    return %1 : i1
  }
}
