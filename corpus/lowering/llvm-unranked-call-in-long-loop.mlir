// FORMAT: 1
// Each call returns an unranked memref. Two million of them must not exhaust the stack.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 4000000
func.func private @erase(%m: memref<2x2xi64>) -> memref<*xi64> {
  %u = memref.cast %m : memref<2x2xi64> to memref<*xi64>
  return %u : memref<*xi64>
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 2000000 : index
  %m = memref.alloca() : memref<2x2xi64>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> index {
    %u = func.call @erase(%m) : (memref<2x2xi64>) -> memref<*xi64>
    %k = memref.rank %u : memref<*xi64>
    %t = arith.addi %s, %k : index
    scf.yield %t : index
  }
  %r = arith.index_cast %sum : index to i64
  return %r : i64
}
