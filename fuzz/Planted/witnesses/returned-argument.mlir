// FORMAT: 1
// PIPELINE: planted-returned-argument
// KIND: wrong-result
// WHY: differs
// PASS: planted-returned-argument
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: 0
// ACTUAL: 3
module {
  func.func @main(%arg0: i32) -> i32 {
    %0 = call @f1(%arg0) : (i32) -> i32
    return %0 : i32
  }
  func.func private @f1(%arg0: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %false = arith.constant false
    cf.cond_br %false, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return %arg0 : i32
  ^bb2:  // pred: ^bb0
    return %c0_i32 : i32
  }
}
