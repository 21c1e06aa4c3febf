// FORMAT: 1
// Ops that are kept, lowered directly and lowered by upstream, in one another's regions.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 74
llvm.func @triangle(%n: i64) -> i64 {
  %zero = llvm.mlir.constant(0 : index) : i64
  %three = llvm.mlir.constant(3 : i64) : i64
  %total = scf.for %i = %zero to %n step %three iter_args(%before = %zero) -> i64 : i64 {
    %sum = llvm.add %before, %i : i64
    %same = scf.execute_region -> i64 {
      llvm.br ^exit(%sum : i64)
    ^exit(%x: i64):
      scf.yield %x : i64
    }
    scf.yield %same : i64
  }
  llvm.return %total : i64
}
func.func @main() -> i64 {
  %c4 = arith.constant 4 : index
  %ten = arith.constant 10 : i64
  %eighteen = llvm.call @triangle(%ten) : (i64) -> i64
  %m = memref.alloca() : memref<4xi64>
  affine.parallel (%i) = (0) to (4) {
    affine.for %j = 0 to 2 {
      affine.if affine_set<(j) : (j - 1 == 0)>(%j) {
        affine.store %eighteen, %m[%i] : memref<4xi64>
      }
    }
  }
  scf.forall (%i, %j) = (1, 0) to (%c4, 1) step (2, 1) {
    memref.store %ten, %m[%i] : memref<4xi64>
  }
  %total = affine.for %i = 0 to 4 iter_args(%before = %eighteen) -> i64 {
    %x = affine.load %m[%i] : memref<4xi64>
    %sum = arith.addi %before, %x : i64
    affine.yield %sum : i64
  }
  return %total : i64
}
