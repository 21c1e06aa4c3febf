// FORMAT: 1
// An index cast to i32 and back is folded to the index itself, although the first cast
// truncates.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-7255183049512972254 : index]
// EXPECTED: -1051193310
// ACTUAL: -7255183049512972254
module {
  func.func @main(%arg0: index) -> index {
    %0 = arith.index_cast %arg0 : index to i32
    %1 = arith.index_cast %0 : i32 to index
    return %1 : index
  }
}
