// FORMAT: 1
// A cast is put inside scf.forall.in_parallel.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op expected only ParallelCombiningOpInterface op
// PATTERN: InsertSliceOpSourceCastInserter<tensor::ParallelInsertSliceOp>
// PASS: canonicalize
// REASON: 'scf.forall.in_parallel' op expected only ParallelCombiningOpInterface ops
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'scf.forall.in_parallel' op expected only ParallelCombiningOpInterface ops
module {
  func.func @main(%arg0: tensor<?xi32>) -> tensor<1xi32> {
    %cst = arith.constant dense<0> : tensor<1xi32>
    %0 = scf.forall (%arg1) in (1) shared_outs(%arg2 = %cst) -> (tensor<1xi32>) {
      %c2 = arith.constant 2 : index
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg0 into %arg2[%arg1] [%c2] [1] : tensor<?xi32> into tensor<1xi32>
      }
    } {mapping = [#gpu.thread<x>]}
    return %0 : tensor<1xi32>
  }
}
