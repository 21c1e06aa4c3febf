// In @corner the inner index exceeds its bound, and carries.
// PIPELINE: planted-corner-linearize-carry
func.func @ordinary() -> (index, index) {
  %i = arith.constant 1 : index
  %j = arith.constant 2 : index
  %flat = affine.linearize_index disjoint [%i, %j] by (4, 3) : index
  %r:2 = affine.delinearize_index %flat into (4, 3) : index, index
  return %r#0, %r#1 : index, index
}

func.func @corner() -> (index, index) {
  %i = arith.constant 1 : index
  %j = arith.constant 4 : index
  %flat = affine.linearize_index [%i, %j] by (4, 3) : index
  %r:2 = affine.delinearize_index %flat into (4, 3) : index, index
  return %r#0, %r#1 : index, index
}
