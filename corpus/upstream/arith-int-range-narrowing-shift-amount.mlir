// FORMAT: 1
// A shift is narrowed to a type with fewer bits than it shifts by, which gives poison.
// EXPECT: known-fault
// PIPELINE: arith-int-range-narrowing{int-bitwidths-supported=8,16,32}
// KIND: wrong-result
// PASS: arith-int-range-narrowing
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-2 : i32]
// EXPECTED: 0
// ACTUAL: poison
module {
  func.func @main(%arg0: i32) -> i32 {
    %c31_i32 = arith.constant 31 : i32
    %0 = arith.andi %arg0, %c31_i32 : i32
    %1 = arith.shrui %0, %c31_i32 : i32
    return %1 : i32
  }
}
