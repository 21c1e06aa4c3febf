// FORMAT: 1
// An insert into a scalable dimension of least size 1 becomes a broadcast.
// EXPECT: known-fault
// RESULT: [[0]]
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: InsertToBroadcast
// PASS: canonicalize
// REASON: @main: result 0 differs when vscale is 2
// ENTRY: main
// INPUTS: []
// EXPECTED: [[0], [1]]
// ACTUAL: [[0], [0]]
module {
  func.func @main() -> vector<[1]x1xi32> {
    %cst = arith.constant dense<1> : vector<[1]x1xi32>
    %cst_0 = arith.constant dense<0> : vector<1xi32>
    %c0 = arith.constant 0 : index
    %0 = vector.insert %cst_0, %cst [%c0] : vector<1xi32> into vector<[1]x1xi32>
    return %0 : vector<[1]x1xi32>
  }
}
