// FORMAT: 1
// An affine division by a symbol may trap too, so it stays behind its assertion.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 4
func.func private @f(%n: index, %k: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %good = arith.cmpi sgt, %k, %c0 : index
  cf.assert %good, "k must be positive"
  %size = affine.apply affine_map<()[n, k] -> (n floordiv k)>()[%n, %k]
  %t = tensor.empty(%size) : tensor<?xf32>
  return %t : tensor<?xf32>
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %t = call @f(%c8, %c2) : (index, index) -> tensor<?xf32>
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  %result = arith.index_cast %size : index to i64
  return %result : i64
}
