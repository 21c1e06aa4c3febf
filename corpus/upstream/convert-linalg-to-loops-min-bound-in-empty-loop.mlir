// FORMAT: 1
// The affine.for patterns that the pass runs drop every result of a min bound whose operand
// counts a loop with no trips.
// EXPECT: known-fault
// PIPELINE: convert-linalg-to-loops
// KIND: invalid-ir
// PASS: convert-linalg-to-loops
// REASON: 'affine.for' op expected upper bound map to have at least one result
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.for' op expected upper bound map to have at least one result
#map = affine_map<(d0) -> (d0 + 1, 2)>
module {
  func.func @main() {
    affine.for %arg0 = 2 to 2 {
      %c0_i64 = arith.constant 0 : i64
      %0 = affine.for %arg1 = 0 to min #map(%arg0) iter_args(%arg2 = %c0_i64) -> (i64) {
        affine.yield %c0_i64 : i64
      }
      vector.print %0 : i64
    }
    return
  }
}
