// FORMAT: 1
// PIPELINE: planted-index-round-trip
// KIND: wrong-result
// WHY: differs
// PASS: planted-index-round-trip
// REASON: @f1: result 0 differs
// ENTRY: f1
// INPUTS: []
// EXPECTED: 0
// ACTUAL: -9223372036854775808
module {
  func.func @f1() -> index {
    %c-9223372036854775808 = arith.constant -9223372036854775808 : index
    %0 = arith.index_cast %c-9223372036854775808 : index to i32
    %1 = arith.index_cast %0 : i32 to index
    return %1 : index
  }
}
