// FORMAT: 1
// eliminate-empty-tensors never ends on a tensor that an scf.if hands around a loop of branches,
// with or without Dps.
// PIPELINE: assay-dps-wrap
module {
  func.func @main() -> tensor<i64> {
    %cst = arith.constant dense<0> : tensor<i64>
    cf.br ^bb1(%cst : tensor<i64>)
  ^bb1(%0: tensor<i64>):  // 2 preds: ^bb0, ^bb2
    %false = arith.constant false
    cf.cond_br %false, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %true = arith.constant true
    %1 = scf.if %true -> (tensor<i64>) {
      scf.yield %0 : tensor<i64>
    } else {
      scf.yield %cst : tensor<i64>
    }
    cf.br ^bb1(%1 : tensor<i64>)
  ^bb3:  // pred: ^bb1
    return %0 : tensor<i64>
  }
}
