// FORMAT: 1
// PIPELINE: planted-dead-store-region
// KIND: wrong-result
// WHY: differs
// PASS: planted-dead-store-region
// REASON: @main: the sequence of prints and external calls differs
// ENTRY: main
// INPUTS: [3 : i32, dense<77> : tensor<i32>]
// EXPECTED: nothing
// ACTUAL: call @f1;
module {
  func.func private @f1()
  func.func @main(%arg0: i32, %arg1: memref<i32>) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    memref.store %arg0, %arg1[] : memref<i32>
    %0 = scf.for %arg2 = %c1 to %c2 step %c1 iter_args(%arg3 = %arg0) -> (i32) {
      %2 = memref.load %arg1[] : memref<i32>
      scf.yield %2 : i32
    }
    memref.store %arg0, %arg1[] : memref<i32>
    %1 = arith.cmpi eq, %0, %arg0 : i32
    cf.cond_br %1, ^bb2, ^bb1
  ^bb1:  // pred: ^bb0
    call @f1() : () -> ()
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return
  }
}
