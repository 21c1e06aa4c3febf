// FORMAT: 1
// extract_strided_slice copies only the least number of scalable rows.
// EXPECT: known-fault
// PIPELINE: convert-vector-to-llvm
// KIND: wrong-result
// WHY: differs
// PATTERN: DecomposeNDExtractStridedSlice
// PASS: convert-vector-to-llvm
// REASON: @main: result 0 differs when vscale is 2
// ENTRY: main
// INPUTS: [dense<[[[false, false]], [[true, false]]]> : vector<[2]x1x2xi1>]
// EXPECTED: [[[0]], [[1]]]
// ACTUAL: [[[0]], [[0]]]
// DETAILS: 1 of 2 elements differ, the first at [1, 0, 0]
module {
  func.func @main(%arg0: vector<[1]x1x2xi1>) -> vector<[1]x1x1xi1> {
    %0 = vector.extract_strided_slice %arg0 {offsets = [0, 0, 0], sizes = [1, 1, 1], strides = [1, 1, 1]} : vector<[1]x1x2xi1> to vector<[1]x1x1xi1>
    return %0 : vector<[1]x1x1xi1>
  }
}
