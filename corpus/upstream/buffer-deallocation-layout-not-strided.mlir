// FORMAT: 1
// A buffer whose layout is not strided is freed through memref.extract_strided_metadata,
// which does not take it.
// EXPECT: known-fault
// PIPELINE: buffer-deallocation-pipeline
// KIND: invalid-ir
// PASS: buffer-deallocation-pipeline
// REASON: 'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<4x3xi32, affine_map<(d0, d1) -> (d1, d0)>>'
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<4x3xi32, affine_map<(d0, d1) -> (d1, d0)>>'
#map = affine_map<(d0, d1) -> (d1, d0)>
module {
  func.func @main() {
    %0 = call @f2() : () -> memref<4x3xi32, #map>
    return
  }
  func.func private @f2() -> memref<4x3xi32, #map>
}
