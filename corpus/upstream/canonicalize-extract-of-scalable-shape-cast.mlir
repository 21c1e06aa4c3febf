// FORMAT: 1
// A position is carried through a shape_cast as if vscale were 1.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: folding
// PASS: canonicalize
// REASON: @main: result 0 differs when vscale is 2
// ENTRY: main
// INPUTS: [dense<[46, 72, 67, 43, 96, 87, 69, 61, 3, 64, 47, 86]> : vector<[12]xi32>]
// EXPECTED: 67
// ACTUAL: 72
module {
  func.func @main(%arg0: vector<[6]xi32>) -> i32 {
    %0 = vector.shape_cast %arg0 : vector<[6]xi32> to vector<2x3x1x[1]xi32>
    %1 = vector.extract %0[0, 1, 0, 0] : i32 from vector<2x3x1x[1]xi32>
    return %1 : i32
  }
}
