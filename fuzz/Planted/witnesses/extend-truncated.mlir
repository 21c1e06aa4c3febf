// FORMAT: 1
// PIPELINE: planted-extend-truncated
// KIND: wrong-result
// WHY: differs
// PASS: planted-extend-truncated
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-7255183049512972254]
// EXPECTED: -1051193310
// ACTUAL: -7255183049512972254
module {
  func.func @main(%arg0: i64) -> i64 {
    %0 = arith.trunci %arg0 : i64 to i32
    %1 = arith.extsi %0 : i32 to i64
    return %1 : i64
  }
}
