// FORMAT: 1
// Two unranked memrefs change places on each trip, and a third lags one trip behind the cast
// that makes it. No descriptor may be overwritten while it is still wanted.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 2133
func.func private @digit(%sum: index, %d: index) -> index {
  %c10 = arith.constant 10 : index
  %shifted = arith.muli %sum, %c10 : index
  %r = arith.addi %shifted, %d : index
  return %r : index
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloca() : memref<9xi64>
  %b = memref.alloca() : memref<2x2xi64>
  %ua = memref.cast %a : memref<9xi64> to memref<*xi64>
  %ub = memref.cast %b : memref<2x2xi64> to memref<*xi64>
  %r:4 = scf.for %i = %c1 to %c4 step %c1 iter_args(%x = %ua, %y = %ub, %last = %ua, %sum = %c0)
      -> (memref<*xi64>, memref<*xi64>, memref<*xi64>, index) {
    %v = memref.subview %a[0] [%i] [1] : memref<9xi64> to memref<?xi64, strided<[1]>>
    %u = memref.cast %v : memref<?xi64, strided<[1]>> to memref<*xi64>
    %first = arith.cmpi eq, %i, %c1 : index
    %picked = arith.select %first, %u, %last : memref<*xi64>
    %n = memref.dim %picked, %c0 : memref<*xi64>
    %next = arith.muli %n, %n : index
    %t = arith.maxsi %next, %sum : index
    scf.yield %y, %x, %u, %t : memref<*xi64>, memref<*xi64>, memref<*xi64>, index
  }
  %d0 = memref.dim %r#0, %c1 : memref<*xi64>
  %d1 = memref.rank %r#1 : memref<*xi64>
  %d2 = memref.dim %r#2, %c0 : memref<*xi64>
  %d3 = arith.subi %r#3, %c1 : index
  %s1 = call @digit(%d0, %d1) : (index, index) -> index
  %s2 = call @digit(%s1, %d2) : (index, index) -> index
  %s3 = call @digit(%s2, %d3) : (index, index) -> index
  %result = arith.index_cast %s3 : index to i64
  return %result : i64
}
