// FORMAT: 1
// PIPELINE: planted-compare-mirror
// KIND: wrong-result
// WHY: differs
// PASS: planted-compare-mirror
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: 1
// ACTUAL: 0
module {
  func.func @main(%arg0: i32) -> i1 {
    %0 = arith.cmpi uge, %arg0, %arg0 : i32
    return %0 : i1
  }
}
