// FORMAT: 1
// A buffer is allocated with a layout that pads its rows, so it needs more memory than the
// product of its sizes. The far corner is written and read back.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 88
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %k = arith.constant 88 : i64
  %buf = memref.alloca() : memref<3x5xi64, strided<[8, 1]>>
  memref.store %k, %buf[%c2, %c4] : memref<3x5xi64, strided<[8, 1]>>
  %r = memref.load %buf[%c2, %c4] : memref<3x5xi64, strided<[8, 1]>>
  return %r : i64
}
