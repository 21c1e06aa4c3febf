// FORMAT: 1
// A broadcast fills only the least number of scalable rows.
// EXPECT: known-fault
// PIPELINE: convert-vector-to-llvm
// KIND: wrong-result
// WHY: differs
// PATTERN: BroadcastOpLowering
// PASS: convert-vector-to-llvm
// REASON: @main: result 0 differs when vscale is 2
// ENTRY: main
// INPUTS: [dense<0> : vector<index>]
// EXPECTED: [[0, 0], [0, 0]]
// ACTUAL: [[0, poison], [poison, poison]]
// DETAILS: 3 of 4 elements differ, the first at [0, 1]
module {
  func.func @main(%arg0: vector<index>) -> vector<[1]x[1]xindex> {
    %0 = vector.broadcast %arg0 : vector<index> to vector<[1]x[1]xindex>
    return %0 : vector<[1]x[1]xindex>
  }
}
