// FORMAT: 1
// A cast is folded into an scf.forall, whose inserts are then matched to its outputs by position.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: FoldTensorCastOfOutputIntoForallOp
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<46> : tensor<1xi32>, dense<77> : tensor<1xi32>]
// EXPECTED: [77]
// ACTUAL: [46]
// DETAILS: 1 of 1 elements differ, the first at [0]
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>) -> tensor<?xi32> {
    %cast = tensor.cast %arg1 : tensor<1xi32> to tensor<?xi32>
    %0:2 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %cast, %arg4 = %cast) -> (tensor<?xi32>, tensor<?xi32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg0 into %arg4[%arg2] [1] [0] : tensor<1xi32> into tensor<?xi32>
      }
    }
    return %0#0 : tensor<?xi32>
  }
}
