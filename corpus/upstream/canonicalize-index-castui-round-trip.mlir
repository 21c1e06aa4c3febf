// FORMAT: 1
// index_castui to i32 and back is folded away, although it truncates.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: IndexCastUIOfIndexCastUI
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-2 : index]
// EXPECTED: 4294967294
// ACTUAL: -2
module {
  func.func @main(%arg0: index) -> index {
    %0 = arith.index_castui %arg0 : index to i32
    %1 = arith.index_castui %0 : i32 to index
    return %1 : index
  }
}
