// FORMAT: 1
// The copy into a local buffer is placed before the definition of the buffer that it reads.
// EXPECT: known-fault
// PIPELINE: affine-data-copy-generate
// KIND: invalid-ir
// PASS: affine-data-copy-generate
// REASON: operand #0 does not dominate this use
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: operand #0 does not dominate this use
module {
  memref.global @g1 : memref<6xi64> = dense<268435456>
  func.func @main(%arg0: i64, %arg1: memref<6xi64>) -> i64 {
    affine.store %arg0, %arg1[3] : memref<6xi64>
    %0 = memref.get_global @g1 : memref<6xi64>
    %1 = affine.load %0[3] : memref<6xi64>
    return %1 : i64
  }
}
