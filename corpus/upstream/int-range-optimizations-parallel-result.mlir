// FORMAT: 1
// The result of an scf.parallel is ignored where it joins a constant, so the result of a loop
// is taken for that constant.
// EXPECT: known-fault
// PIPELINE: int-range-optimizations
// KIND: wrong-result
// PASS: int-range-optimizations
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3]
// EXPECTED: 3
// ACTUAL: 0
module {
  func.func @main(%arg0: i64) -> i64 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = scf.parallel (%arg1) = (%c0) to (%c0) step (%c1) init (%arg0) -> i64 {
      scf.reduce(%arg0 : i64) {
      ^bb0(%arg2: i64, %arg3: i64):
        scf.reduce.return %arg2 : i64
      }
    }
    %c0_i64 = arith.constant 0 : i64
    %1:2 = scf.while (%arg1 = %c0, %arg2 = %c0_i64) : (index, i64) -> (i64, i64) {
      %2 = arith.cmpi slt, %arg1, %c1 : index
      scf.condition(%2) %0, %arg2 : i64, i64
    } do {
    ^bb0(%arg1: i64, %arg2: i64):
      scf.yield %c1, %arg1 : index, i64
    }
    return %1#1 : i64
  }
}
