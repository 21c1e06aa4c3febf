// FORMAT: 1
// A target whose calling convention forbids buffer results wants every function changed:
// a public definition that is also called locally, and a declaration with no body.
// PIPELINE: assay-dps-wrap{memrefs=true}
// EXPECT: pass
// RESULT: 58
func.func private @vendor_table(i64) -> memref<3xi64>
func.func @exported(%x: i64) -> memref<3xi64> {
  %c2 = arith.constant 2 : index
  %buf = memref.alloc() : memref<3xi64>
  memref.store %x, %buf[%c2] : memref<3xi64>
  return %buf : memref<3xi64>
}
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %x = arith.constant 58 : i64
  %buf = call @exported(%x) : (i64) -> memref<3xi64>
  %r = memref.load %buf[%c2] : memref<3xi64>
  return %r : i64
}
