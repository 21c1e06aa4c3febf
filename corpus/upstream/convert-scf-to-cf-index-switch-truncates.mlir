// FORMAT: 1
// The operand of scf.index_switch is cast to i32, so a large index takes the case that its
// low bits name.
// EXPECT: known-fault
// RESULT: 1
// PIPELINE: convert-scf-to-cf
// KIND: wrong-result
// PASS: convert-scf-to-cf
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: 1
// ACTUAL: 0
module {
  func.func @main() -> i64 {
    %c-9223372036854775807 = arith.constant -9223372036854775807 : index
    %0 = scf.index_switch %c-9223372036854775807 -> i64 
    case 1 {
      %c0_i64 = arith.constant 0 : i64
      scf.yield %c0_i64 : i64
    }
    case 3 {
      %c0_i64 = arith.constant 0 : i64
      scf.yield %c0_i64 : i64
    }
    default {
      %c1_i64 = arith.constant 1 : i64
      scf.yield %c1_i64 : i64
    }
    return %0 : i64
  }
}
