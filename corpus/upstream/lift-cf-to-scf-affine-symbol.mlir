// FORMAT: 1
// A block moves into an scf.if, where a value that it defines is no longer a valid affine
// symbol.
// EXPECT: known-fault
// PIPELINE: lift-cf-to-scf
// KIND: invalid-ir
// PASS: lift-cf-to-scf
// REASON: 'affine.if' op operand cannot be used as a symbol
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.if' op operand cannot be used as a symbol
#set = affine_set<()[s0] : ((s0 mod 4) * 4 >= 0)>
module {
  func.func private @f1() {
    %true = arith.constant true
    cf.cond_br %true, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return
  ^bb2:  // pred: ^bb0
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.index_cast %c0_i32 : i32 to index
    affine.if #set()[%0] {
    } else {
    }
    return
  }
}
