// FORMAT: 1
// A transfer takes the plain path if it just fits, and the masked one if either dimension is one short.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 742
func.func private @tile(%m: memref<?x?xi64>, %i: index, %j: index) -> i64 {
  %pad = arith.constant 100 : i64
  %tile = vector.transfer_read %m[%i, %j], %pad : memref<?x?xi64>, vector<2x3xi64>
  %twice = arith.addi %tile, %tile : vector<2x3xi64>
  vector.transfer_write %twice, %m[%i, %j] : vector<2x3xi64>, memref<?x?xi64>
  %flat = vector.shape_cast %tile : vector<2x3xi64> to vector<6xi64>
  %sum = vector.reduction <add>, %flat : vector<6xi64> into i64
  return %sum : i64
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloca() : memref<3x4xi64>
  %start = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : vector<3x4xi64>
  vector.store %start, %m[%c0, %c0] : memref<3x4xi64>, vector<3x4xi64>
  %d = memref.cast %m : memref<3x4xi64> to memref<?x?xi64>
  %fits = call @tile(%d, %c1, %c1) : (memref<?x?xi64>, index, index) -> i64
  %low = call @tile(%d, %c2, %c1) : (memref<?x?xi64>, index, index) -> i64
  %wide = call @tile(%d, %c1, %c2) : (memref<?x?xi64>, index, index) -> i64
  %both = arith.addi %fits, %low : i64
  %all = arith.addi %both, %wide : i64
  return %all : i64
}
