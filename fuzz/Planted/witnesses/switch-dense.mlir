// FORMAT: 1
// PIPELINE: planted-switch-dense
// KIND: wrong-result
// WHY: differs
// PASS: planted-switch-dense
// REASON: @f3: result 0 differs
// ENTRY: f3
// INPUTS: [1 : index]
// EXPECTED: 1
// ACTUAL: 0
module {
  func.func @f3(%arg0: index) -> i32 {
    %0 = scf.index_switch %arg0 -> i32 
    case 0 {
      %c0_i32 = arith.constant 0 : i32
      scf.yield %c0_i32 : i32
    }
    case 2 {
      %c0_i32 = arith.constant 0 : i32
      scf.yield %c0_i32 : i32
    }
    default {
      %c1_i32 = arith.constant 1 : i32
      scf.yield %c1_i32 : i32
    }
    return %0 : i32
  }
}
