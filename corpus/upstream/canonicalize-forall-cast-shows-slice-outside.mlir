// FORMAT: 1
// A cast is folded into an scf.forall, whose insert then lies outside a static size.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify slice along dimension runs out-of-bounds
// PATTERN: FoldTensorCastOfOutputIntoForallOp
// PASS: canonicalize
// REASON: slice along dimension 1 runs out-of-bounds: 5 >= 1
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: slice along dimension 1 runs out-of-bounds: 5 >= 1
module {
  func.func @main(%arg0: tensor<1x1xi1>, %arg1: i1, %arg2: tensor<?x6xi1>) -> tensor<?x?xi1> {
    %c0 = arith.constant 0 : index
    %padded = tensor.pad %arg0 low[1, %c0] high[%c0, %c0] {
    ^bb0(%arg3: index, %arg4: index):
      tensor.yield %arg1 : i1
    } : tensor<1x1xi1> to tensor<?x?xi1>
    %0 = scf.forall (%arg3) = (%c0) to (%c0) step (%c0) shared_outs(%arg4 = %padded) -> (tensor<?x?xi1>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg2 into %arg4[%arg3, 0] [%arg3, 6] [1, 1] : tensor<?x6xi1> into tensor<?x?xi1>
      }
    } {mapping = [#gpu.thread<x>]}
    return %0 : tensor<?x?xi1>
  }
}
