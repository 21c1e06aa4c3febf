// FORMAT: 1
// An argument changes rank, but a memref.cast of it keeps its result type.
// EXPECT: known-fault
// PIPELINE: normalize-memrefs
// KIND: invalid-ir
// PASS: normalize-memrefs
// REASON: 'memref.cast' op operand type 'memref<1xi64>' and result type 'memref<1x1xi64, strided<[?, ?], offset: ?>>' are cast incompatible
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'memref.cast' op operand type 'memref<1xi64>' and result type 'memref<1x1xi64, strided<[?, ?], offset: ?>>' are cast incompatible
module {
  func.func @main(%arg0: i64, %arg1: memref<1x1xi64, strided<[-2, 1]>>) {
    %c0 = arith.constant 0 : index
    %true = arith.constant true
    %0 = scf.if %true -> (i64) {
      %cast = memref.cast %arg1 : memref<1x1xi64, strided<[-2, 1]>> to memref<1x1xi64, strided<[?, ?], offset: ?>>
      %1 = memref.load %cast[%c0, %c0] : memref<1x1xi64, strided<[?, ?], offset: ?>>
      scf.yield %1 : i64
    } else {
      scf.yield %arg0 : i64
    }
    return
  }
}
