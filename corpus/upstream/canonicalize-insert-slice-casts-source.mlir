// FORMAT: 1
// The source of an insert_slice is cast to a size that the op then refuses.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify expected type to be or a rank-reduced
// PATTERN: InsertSliceOpSourceCastInserter<tensor::InsertSliceOp>
// PASS: canonicalize
// REASON: expected type to be 'tensor<?xf32>' or a rank-reduced version. (size mismatch)
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: expected type to be 'tensor<?xf32>' or a rank-reduced version. (size mismatch)
#map = affine_map<(d0) -> (2)>
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<?xf32>) -> tensor<1xf32> {
    %0 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg0) -> (tensor<1xf32>) {
      %1 = affine.min #map(%arg2)
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg1 into %arg3[%arg2] [%1] [1] : tensor<?xf32> into tensor<1xf32>
      }
    }
    return %0 : tensor<1xf32>
  }
}
