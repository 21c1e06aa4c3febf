// FORMAT: 1
// Parallel loops of both dialects, one in the other, with reductions.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 18
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %sum = affine.parallel (%i, %j) = (0, 0) to (2, 3) reduce ("addi") -> i64 {
    %inner = scf.parallel (%k) = (%c0) to (%c3) step (%c1) init (%c0) -> index {
      scf.reduce(%k : index) {
      ^bb0(%a: index, %b: index):
        %s = arith.addi %a, %b : index
        scf.reduce.return %s : index
      }
    }
    %n = arith.index_cast %inner : index to i64
    affine.yield %n : i64
  }
  return %sum : i64
}
