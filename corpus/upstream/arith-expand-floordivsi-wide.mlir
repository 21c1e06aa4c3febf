// FORMAT: 1
// Above 64 bits, floordivsi adds 2^64 - 1 in place of -1.
// EXPECT: known-fault
// PIPELINE: arith-expand
// KIND: wrong-result
// PASS: arith-expand
// REASON: @f: result 0 differs
// ENTRY: f
// INPUTS: [-3 : i128]
// EXPECTED: -1
// ACTUAL: 0
module {
  func.func @f(%arg0: i128) -> i64 {
    %c2_i128 = arith.constant 2 : i128
    %c64_i128 = arith.constant 64 : i128
    %0 = arith.floordivsi %arg0, %c2_i128 : i128
    %1 = arith.shrsi %0, %c64_i128 : i128
    %2 = arith.trunci %1 : i128 to i64
    return %2 : i64
  }
}
