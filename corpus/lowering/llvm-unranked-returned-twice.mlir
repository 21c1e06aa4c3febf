// FORMAT: 1
// A function returns the same unranked buffer twice beside a scalar, and is called twice.
// Each result needs its own descriptor copy that outlives the callee and is freed once.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 80
func.func private @make(%x: i64) -> (memref<*xi64>, i64, memref<*xi64>) attributes {llvm.emit_c_interface} {
  %c1 = arith.constant 1 : index
  %buf = memref.alloc() : memref<2x3xi64>
  memref.store %x, %buf[%c1, %c1] : memref<2x3xi64>
  %u = memref.cast %buf : memref<2x3xi64> to memref<*xi64>
  return %u, %x, %u : memref<*xi64>, i64, memref<*xi64>
}
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %x = arith.constant 15 : i64
  %y = arith.constant 50 : i64
  %a:3 = call @make(%x) : (i64) -> (memref<*xi64>, i64, memref<*xi64>)
  %b:3 = call @make(%y) : (i64) -> (memref<*xi64>, i64, memref<*xi64>)
  %p = memref.cast %a#2 : memref<*xi64> to memref<2x3xi64>
  %q = memref.cast %b#0 : memref<*xi64> to memref<2x3xi64>
  %u = memref.load %p[%c1, %c1] : memref<2x3xi64>
  %v = memref.load %q[%c1, %c1] : memref<2x3xi64>
  memref.dealloc %p : memref<2x3xi64>
  memref.dealloc %q : memref<2x3xi64>
  %s = arith.addi %u, %v : i64
  %r = arith.addi %s, %a#1 : i64
  return %r : i64
}
