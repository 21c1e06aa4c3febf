// FORMAT: 1
// A scope with an unranked result still gives its stack back: 20,000 times 4 KiB would overflow.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 20000
func.func private @use(%m: memref<512xi64>) attributes {no_inline} {
  return
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 20000 : index
  %kept = memref.alloca() : memref<4xi64>
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %any = memref.alloca_scope -> memref<*xi64> {
      %scratch = memref.alloca() : memref<512xi64>
      func.call @use(%scratch) : (memref<512xi64>) -> ()
      %cast = memref.cast %kept : memref<4xi64> to memref<*xi64>
      memref.alloca_scope.return %cast : memref<*xi64>
    }
    %rank = memref.rank %any : memref<*xi64>
    %next = arith.addi %sum, %rank : index
    scf.yield %next : index
  }
  %result = arith.index_cast %total : index to i64
  return %result : i64
}
