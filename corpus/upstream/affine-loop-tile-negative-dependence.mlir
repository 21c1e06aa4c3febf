// FORMAT: 1
// Miscompile: a nest with a (+,-) dependence is tiled, so the last write to m[2] changes (gives 0).
// PIPELINE: affine-loop-tile{tile-size=2}
// EXPECT: known-fault
// KIND: wrong-result
// PASS: affine-loop-tile
// RESULT: 1
func.func @main() -> i64 {
  %m = memref.alloca() : memref<5xi64>
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 4 {
      %v = arith.index_cast %i : index to i64
      affine.store %v, %m[%i + %j] : memref<5xi64>
    }
  }
  %r = affine.load %m[2] : memref<5xi64>
  return %r : i64
}
