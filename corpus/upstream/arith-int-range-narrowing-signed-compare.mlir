// FORMAT: 1
// A signed comparison is narrowed to a type that holds its operands only as unsigned numbers.
// EXPECT: known-fault
// PIPELINE: arith-int-range-narrowing{int-bitwidths-supported=8,16,32}
// KIND: wrong-result
// PASS: arith-int-range-narrowing
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-2 : i8]
// EXPECTED: 1
// ACTUAL: 0
module {
  func.func @main(%arg0: i8) -> i1 {
    %c0_i64 = arith.constant 0 : i64
    %0 = arith.extui %arg0 : i8 to i64
    %1 = arith.cmpi slt, %c0_i64, %0 : i64
    return %1 : i1
  }
}
