// FORMAT: 1
// The high half of a product with 1 becomes an extsi to index.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op result must be signless-fixed-width-integer-l
// PATTERN: MulSIExtendedRHSOne
// PASS: canonicalize
// REASON: 'arith.extsi' op result #0 must be signless-fixed-width-integer-like, but got 'index'
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'arith.extsi' op result #0 must be signless-fixed-width-integer-like, but got 'index'
module {
  func.func @main(%arg0: index) -> index {
    %c1 = arith.constant 1 : index
    %low, %high = arith.mulsi_extended %c1, %arg0 : index
    return %high : index
  }
}
