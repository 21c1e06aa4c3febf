// FORMAT: 1
// PIPELINE: planted-signature-first-call
// KIND: wrong-result
// WHY: differs
// PASS: planted-signature-first-call
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-2 : i32]
// EXPECTED: -2
// ACTUAL: 0
module {
  func.func @main(%arg0: i32) -> i32 {
    %0 = call @f1(%arg0, %arg0) : (i32, i32) -> i32
    %1 = call @f1(%arg0, %0) : (i32, i32) -> i32
    return %1 : i32
  }
  func.func private @f1(%arg0: i32, %arg1: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.cmpi ne, %arg1, %arg0 : i32
    %1 = scf.if %0 -> (i32) {
      scf.yield %arg0 : i32
    } else {
      scf.yield %c0_i32 : i32
    }
    return %1 : i32
  }
}
