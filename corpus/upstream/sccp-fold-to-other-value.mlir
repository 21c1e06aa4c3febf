// FORMAT: 1
// memref.dim folds to the size of the allocation while that still looks constant, and is not
// visited again when it turns out to vary.
// EXPECT: known-fault
// PIPELINE: sccp
// KIND: wrong-result
// PASS: sccp
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [true]
// EXPECTED: 1
// ACTUAL: 0
module {
  func.func @main(%arg0: i1) -> index {
    %c0 = arith.constant 0 : index
    %c0_i64 = arith.constant 0 : i64
    cf.cond_br %arg0, ^bb1, ^bb2(%c0_i64 : i64)
  ^bb1:  // pred: ^bb0
    %c1_i64 = arith.constant 1 : i64
    cf.br ^bb2(%c1_i64 : i64)
  ^bb2(%0: i64):  // 2 preds: ^bb0, ^bb1
    %1 = arith.index_cast %0 : i64 to index
    %alloc = memref.alloc(%1) : memref<?xi32>
    %dim = memref.dim %alloc, %c0 : memref<?xi32>
    return %dim : index
  }
}
