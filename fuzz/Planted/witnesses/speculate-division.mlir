// FORMAT: 1
// PIPELINE: planted-speculate-division
// KIND: undefined-behavior
// WHY: undefined division-by-zero
// PASS: planted-speculate-division
// REASON: @f1: division by zero
// ENTRY: f1
// INPUTS: []
// EXPECTED: 0
// ACTUAL: division by zero
module {
  func.func @f1() -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %false = arith.constant false
    %0 = scf.if %false -> (i32) {
      %1 = arith.ceildivsi %c0_i32, %c0_i32 : i32
      scf.yield %1 : i32
    } else {
      scf.yield %c0_i32 : i32
    }
    return %0 : i32
  }
}
