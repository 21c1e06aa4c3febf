// FORMAT: 1
// An scf.if in an affine.for becomes several blocks, which the loop cannot hold. Running
// lower-affine first avoids it.
// EXPECT: known-fault
// PIPELINE: convert-scf-to-cf
// KIND: invalid-ir
// PASS: convert-scf-to-cf
// REASON: 'affine.for' op expects region #0 to have 0 or 1 blocks
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.for' op expects region #0 to have 0 or 1 blocks
module {
  func.func @main() {
    affine.for %arg0 = -2 to -3 {
      %true = arith.constant true
      scf.if %true {
      } else {
      }
    }
    return
  }
}
