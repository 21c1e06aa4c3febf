// FORMAT: 1
// A block that is never reached holds an indirect call.
// EXPECT: known-fault
// PIPELINE: remove-dead-values
// KIND: crash
// WHY: crashed
// PASS: remove-dead-values
// REASON: SIGSEGV
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func private @f1(%arg0: tensor<*xi32>, %arg1: tensor<i32>, %arg2: i32) -> (i32, i32) {
    return %arg2, %arg2 : i32, i32
  }
  func.func @main(%arg0: i32, %arg1: tensor<*xi32>) {
    %false = arith.constant false
    %cst = arith.constant dense<0> : tensor<i32>
    cf.cond_br %false, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %f = constant @f1 : (tensor<*xi32>, tensor<i32>, i32) -> (i32, i32)
    %0:2 = call_indirect %f(%arg1, %cst, %arg0) : (tensor<*xi32>, tensor<i32>, i32) -> (i32, i32)
    cf.br ^bb3
  ^bb2:  // pred: ^bb0
    cf.br ^bb3
  ^bb3:  // 2 preds: ^bb1, ^bb2
    return
  }
}
