// FORMAT: 1
// The affine.apply patterns that the pass runs simplify (d0 mod 3) ceildiv 4 to 1, although
// it is 0 where d0 is 3.
// EXPECT: known-fault
// PIPELINE: convert-linalg-to-loops
// KIND: wrong-result
// PASS: convert-linalg-to-loops
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3]
// EXPECTED: 0
// ACTUAL: 1
#map = affine_map<(d0) -> ((d0 mod 3) ceildiv 4)>
module {
  func.func @main(%arg0: i64) -> i64 {
    %0 = affine.for %arg1 = 1 to 4 iter_args(%arg2 = %arg0) -> (i64) {
      %1 = affine.apply #map(%arg1)
      %2 = arith.index_castui %1 : index to i64
      affine.yield %2 : i64
    }
    return %0 : i64
  }
}
