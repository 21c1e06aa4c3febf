// FORMAT: 1
// insert_strided_slice copies only the least number of scalable rows.
// EXPECT: known-fault
// PIPELINE: convert-vector-to-llvm
// KIND: wrong-result
// WHY: differs
// PATTERN: ConvertSameRankInsertStridedSliceIntoShuffle
// PASS: convert-vector-to-llvm
// REASON: @main: result 0 differs when vscale is 2
// ENTRY: main
// INPUTS: [dense<[[0], [2]]> : vector<[2]x1xindex>]
// EXPECTED: [[0, 0], [0, 2]]
// ACTUAL: [[0, 0], [0, 0]]
// DETAILS: 1 of 4 elements differ, the first at [1, 1]
module {
  func.func @main(%arg0: vector<[1]x1xindex>) -> vector<[1]x2xindex> {
    %cst = arith.constant dense<0> : vector<[1]x2xindex>
    %0 = vector.insert_strided_slice %arg0, %cst {offsets = [0, 1], strides = [1, 1]} : vector<[1]x1xindex> into vector<[1]x2xindex>
    return %0 : vector<[1]x2xindex>
  }
}
