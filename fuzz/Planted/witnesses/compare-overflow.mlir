// FORMAT: 1
// PIPELINE: planted-compare-overflow
// KIND: wrong-result
// WHY: differs
// PASS: planted-compare-overflow
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-1051193310 : i32]
// EXPECTED: -2102386620
// ACTUAL: 1141387366
module {
  func.func @main(%arg0: i32) -> i32 {
    cf.br ^bb1(%arg0 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
    %1 = arith.addi %0, %arg0 : i32
    %2 = arith.cmpi slt, %1, %arg0 : i32
    cf.cond_br %2, ^bb1(%1 : i32), ^bb2
  ^bb2:  // pred: ^bb1
    return %0 : i32
  }
}
