// FORMAT: 1
// The extent of a map that overflows on a static shape is not a dynamic size.
// PIPELINE: assay-remap-memref
// EXPECT: declined
// RESULT: 7
func.func @main() -> i8 {
  %x = arith.constant 7 : i8
  %m = memref.alloca() {assay.remap = affine_map<(i) -> (i * 4611686018427387904)>} : memref<4xi8>
  affine.store %x, %m[1] : memref<4xi8>
  %r = affine.load %m[1] : memref<4xi8>
  return %r : i8
}
