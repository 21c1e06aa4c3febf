// FORMAT: 1
// OPT: faulty-opt hang
// TIMEOUT: 0.5
// KIND: hang
// REASON: the tool did not finish in time
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: the tool did not finish in time
module {
  func.func @f(%arg0: i32) {
    %0 = arith.subi %arg0, %arg0 : i32
    return
  }
}
