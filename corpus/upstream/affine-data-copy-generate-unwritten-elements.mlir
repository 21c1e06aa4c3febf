// FORMAT: 1
// The whole box around the stores is copied back, although it was never copied in, so elements
// that no store reaches are lost. The same happens to a store that does not run.
// EXPECT: known-fault
// PIPELINE: affine-data-copy-generate{generate-dma=false fast-mem-space=0}
// KIND: wrong-result
// PASS: affine-data-copy-generate
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[46, 72, 67, 43]> : tensor<4xi64>, 3]
// EXPECTED: [3, 72, 67, 3]
// ACTUAL: [3, poison, poison, 3]
module {
  func.func @main(%arg0: memref<4xi64>, %arg1: i64) {
    affine.store %arg1, %arg0[3] : memref<4xi64>
    affine.store %arg1, %arg0[0] : memref<4xi64>
    return
  }
}
