// FORMAT: 1
// A read at the greatest index is marked in bounds, because its end wraps.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: undefined-behavior
// WHY: undefined out-of-bounds
// PATTERN: folding
// PASS: canonicalize
// REASON: @main: out of bounds: index [0, 0, 9223372036854775807] in sizes [1, 1, 1]
// ENTRY: main
// INPUTS: []
// EXPECTED: [1]
// ACTUAL: out of bounds: index [0, 0, 9223372036854775807] in sizes [1, 1, 1]
module {
  func.func @main() -> vector<1xi1> {
    %cst = arith.constant dense<true> : tensor<1x1x1xi1>
    %true = arith.constant true
    %c0 = arith.constant 0 : index
    %c9223372036854775807 = arith.constant 9223372036854775807 : index
    %0 = vector.transfer_read %cst[%c0, %c0, %c9223372036854775807], %true : tensor<1x1x1xi1>, vector<1xi1>
    return %0 : vector<1xi1>
  }
}
