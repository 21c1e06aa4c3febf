// FORMAT: 1
// Two-dimensional transfers that may run past the edge become guarded, masked accesses.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 305
func.func private @corner(%m: memref<?x?xi64>, %i: index) -> i64 {
  %pad = arith.constant 100 : i64
  %fives = arith.constant dense<5> : vector<2x2xi64>
  vector.transfer_write %fives, %m[%i, %i] : vector<2x2xi64>, memref<?x?xi64>
  %tile = vector.transfer_read %m[%i, %i], %pad : memref<?x?xi64>, vector<2x2xi64>
  %flat = vector.shape_cast %tile : vector<2x2xi64> to vector<4xi64>
  %sum = vector.reduction <add>, %flat : vector<4xi64> into i64
  return %sum : i64
}
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %m = memref.alloca() : memref<3x3xi64>
  %d = memref.cast %m : memref<3x3xi64> to memref<?x?xi64>
  %r = call @corner(%d, %c2) : (memref<?x?xi64>, index) -> i64
  return %r : i64
}
