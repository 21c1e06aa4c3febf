// FORMAT: 1
// PIPELINE: planted-edge-condition
// KIND: wrong-result
// WHY: differs
// PASS: planted-edge-condition
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: 0
// ACTUAL: 1
module {
  func.func @main() -> i1 {
    %false = arith.constant false
    cf.cond_br %false, ^bb2, ^bb1
  ^bb1:  // pred: ^bb0
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return %false : i1
  }
}
