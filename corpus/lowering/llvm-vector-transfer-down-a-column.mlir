// FORMAT: 1
// A transfer along an outer dimension ends where that dimension does. Its lanes
// were once masked by the size of the last one.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 106
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 100 : i64
  %v = arith.constant dense<[1, 2, 3, 4]> : vector<4xi64>
  %m = memref.alloc(%c3, %c1) : memref<?x?xi64>
  vector.transfer_write %v, %m[%c0, %c0] {permutation_map = affine_map<(i, j) -> (i)>}
      : vector<4xi64>, memref<?x?xi64>
  %w = vector.transfer_read %m[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (i)>}
      : memref<?x?xi64>, vector<4xi64>
  %sum = vector.reduction <add>, %w : vector<4xi64> into i64
  memref.dealloc %m : memref<?x?xi64>
  return %sum : i64
}
