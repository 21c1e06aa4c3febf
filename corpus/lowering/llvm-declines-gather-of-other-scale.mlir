// FORMAT: 1
// The verifier takes scalable indices for a fixed result, and LLVM does not.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @pick(%m: memref<1xf32>, %at: vector<[1]xindex>, %on: vector<[1]xi1>, %else: vector<1xf32>) -> vector<1xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.gather %m[%c0] [%at], %on, %else : memref<1xf32>, vector<[1]xindex>, vector<[1]xi1>, vector<1xf32> into vector<1xf32>
  return %v : vector<1xf32>
}
