// FORMAT: 1
// The map sends two elements to one place.
// PIPELINE: assay-remap-memref
// EXPECT: declined
// RESULT: 1
func.func @main() -> i64 {
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %a = memref.alloca() {assay.remap = affine_map<(i, j) -> (i * 2 + j)>} : memref<2x3xi64>
  affine.store %one, %a[0, 2] : memref<2x3xi64>
  affine.store %two, %a[1, 0] : memref<2x3xi64>
  %r = affine.load %a[0, 2] : memref<2x3xi64>
  return %r : i64
}
