// FORMAT: 1
// A leading index with a basis of 1 is dropped, although it may be negative.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: DropLinearizeUnitComponentsIfDisjointOrZero
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [1 : index, -1 : index]
// EXPECTED: -1
// ACTUAL: 1
module {
  func.func @main(%arg0: index, %arg1: index) -> index {
    %c1 = arith.constant 1 : index
    %0 = affine.linearize_index disjoint [%arg1, %arg0] by (%c1, 2) : index
    return %0 : index
  }
}
