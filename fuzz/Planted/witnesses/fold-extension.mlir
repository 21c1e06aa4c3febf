// FORMAT: 1
// PIPELINE: planted-fold-extension
// KIND: wrong-result
// WHY: differs
// PASS: planted-fold-extension
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: 1
// ACTUAL: -1
module {
  func.func @main() -> i32 {
    %true = arith.constant true
    %0 = arith.extui %true : i1 to i32
    return %0 : i32
  }
}
