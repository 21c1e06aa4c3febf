// FORMAT: 1
// A lane moves only if it is on in the transfer's own mask and in the one around it.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 11
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<4xi64>
  %ones = arith.constant dense<1> : vector<4xi64>
  vector.store %ones, %m[%c0] : memref<4xi64>, vector<4xi64>
  %v = arith.constant dense<[8, 16, 32, 64]> : vector<4xi64>
  %own = arith.constant dense<[true, true, false, false]> : vector<4xi1>
  %outer = arith.constant dense<[true, false, true, false]> : vector<4xi1>
  vector.mask %outer { vector.transfer_write %v, %m[%c0], %own : vector<4xi64>, memref<4xi64> } : vector<4xi1>
  %all = vector.load %m[%c0] : memref<4xi64>, vector<4xi64>
  %sum = vector.reduction <add>, %all : vector<4xi64> into i64
  return %sum : i64
}
