// FORMAT: 1
// A shape_cast between scalable rows of 3 and of 2 reads past the end of a row.
// EXPECT: known-fault
// PIPELINE: convert-vector-to-llvm
// KIND: wrong-result
// WHY: differs
// PATTERN: ScalableShapeCastOpRewritePattern
// PASS: convert-vector-to-llvm
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<[[0, 2, 1], [0, 0, 0]]> : vector<2x[3]xindex>]
// EXPECTED: [[0, 2], [1, 0], [0, 0]]
// ACTUAL: [[0, 2], [poison, poison], [0, 0]]
// DETAILS: 2 of 6 elements differ, the first at [1, 0]
module {
  func.func @main(%arg0: vector<2x[3]xindex>) -> vector<3x[2]xindex> {
    %0 = vector.shape_cast %arg0 : vector<2x[3]xindex> to vector<3x[2]xindex>
    return %0 : vector<3x[2]xindex>
  }
}
