// FORMAT: 1
// PIPELINE: planted-signature-recursion
// KIND: wrong-result
// WHY: differs
// PASS: planted-signature-recursion
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: 3
// ACTUAL: 0
module {
  func.func private @f1(%arg0: i32, %arg1: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.cmpi ne, %arg1, %c0_i32 : i32
    %1 = scf.if %0 -> (i32) {
      %2 = func.call @f1(%arg0, %c0_i32) : (i32, i32) -> i32
      scf.yield %2 : i32
    } else {
      scf.yield %arg0 : i32
    }
    return %1 : i32
  }
  func.func @main(%arg0: i32) -> i32 {
    %0 = call @f1(%arg0, %arg0) : (i32, i32) -> i32
    return %0 : i32
  }
}
