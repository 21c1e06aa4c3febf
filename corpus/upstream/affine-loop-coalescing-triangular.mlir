// FORMAT: 1
// The inner loops of a nest are coalesced, and a bound that depends on the outer loop becomes
// a symbol.
// EXPECT: known-fault
// PIPELINE: affine-loop-coalescing
// KIND: invalid-ir
// PASS: affine-loop-coalescing
// REASON: 'affine.for' op operand cannot be used as a symbol
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.for' op operand cannot be used as a symbol
#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func @main() {
    affine.for %arg0 = 0 to 2 {
      affine.for %arg1 = 0 to #map(%arg0) {
        affine.for %arg2 = 0 to 1 {
        }
      }
    }
    return
  }
}
