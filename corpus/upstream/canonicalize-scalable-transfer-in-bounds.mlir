// FORMAT: 1
// A transfer of a scalable vector is marked in bounds by its least size.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: undefined-behavior
// WHY: undefined out-of-bounds
// PATTERN: folding
// PASS: canonicalize
// REASON: @main: out of bounds: index [0, 0, 0, 1] in sizes [1, 1, 1, 1] when vscale is 2
// ENTRY: main
// INPUTS: [dense<65> : tensor<1x1x1x1xi32>, dense<[25, 55]> : vector<[2]xi32>, 0 : index]
// EXPECTED: [[[[25]]]]
// ACTUAL: out of bounds: index [0, 0, 0, 1] in sizes [1, 1, 1, 1]
// DETAILS:   at vector.transfer_write in @main (<module>:16:5)
module {
  func.func @main(%arg0: memref<1x1x1x1xi32>, %arg1: vector<[1]xi32>, %arg2: index) {
    %c0 = arith.constant 0 : index
    vector.transfer_write %arg1, %arg0[%arg2, %c0, %c0, %c0] : vector<[1]xi32>, memref<1x1x1x1xi32>
    return
  }
}
