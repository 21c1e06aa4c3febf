// FORMAT: 1
// OPT: faulty-opt crash
// LEAKS: on
// KIND: crash
// REASON: SIGSEGV
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @f(%arg0: i32) {
    %0 = arith.subi %arg0, %arg0 : i32
    return
  }
}
