// FORMAT: 1
// A parallel loop without dimensions runs once, before the ops that follow it.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 14
func.func @main() -> i64 {
  %one = arith.constant 1 : i64
  %seven = arith.constant 7 : i64
  %m = memref.alloca() : memref<i64>
  memref.store %one, %m[] : memref<i64>
  scf.forall () in () {
    memref.store %seven, %m[] : memref<i64>
  }
  %x = affine.parallel () = () to () reduce ("addi") -> i64 {
    %v = affine.load %m[] : memref<i64>
    affine.yield %v : i64
  }
  %r = arith.addi %x, %seven : i64
  return %r : i64
}
