// FORMAT: 1
// An unsigned remainder is narrowed although its dividend may be negative, and so is another
// number at the narrow width.
// EXPECT: known-fault
// PIPELINE: arith-int-range-narrowing{int-bitwidths-supported=8,16,32}
// KIND: wrong-result
// PASS: arith-int-range-narrowing
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-2 : i32]
// EXPECTED: 0
// ACTUAL: 2
module {
  func.func @main(%arg0: i32) -> index {
    %0 = arith.index_cast %arg0 : i32 to index
    %c7 = arith.constant 7 : index
    %1 = arith.remui %0, %c7 : index
    return %1 : index
  }
}
