// FORMAT: 1
// OPT: faulty-opt invalid-ir
// LEAKS: on
// KIND: invalid-ir
// REASON: 'arith.subf' op operand #0 must be floating-point-like, but got 'i32'
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'arith.subf' op operand #0 must be floating-point-like, but got 'i32'
module {
  func.func @f(%arg0: i32) {
    %0 = arith.subi %arg0, %arg0 : i32
    return
  }
}
