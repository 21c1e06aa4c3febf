// FORMAT: 1
// A shape_cast of a broadcast becomes one broadcast, which repeats along another dimension.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: ShapeCastBroadcastFolder
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<[[46], [72]]> : vector<2x1xi32>]
// EXPECTED: [[[46, 72], [46, 72]]]
// ACTUAL: [[[46, 46], [72, 72]]]
module {
  func.func @main(%arg0: vector<2x1xi32>) -> vector<1x2x2xi32> {
    %0 = vector.broadcast %arg0 : vector<2x1xi32> to vector<2x2x1xi32>
    %1 = vector.shape_cast %0 : vector<2x2x1xi32> to vector<1x2x2xi32>
    return %1 : vector<1x2x2xi32>
  }
}
