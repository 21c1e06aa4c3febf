// FORMAT: 1
// On an empty tensor the slice is bad, and bufferization reads it although only a size is wanted.
// PIPELINE: convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,assay-lower-to-llvm
// EXPECT: pass
func.func @size(%t: tensor<?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = tensor.extract_slice %t[0] [%c1] [1] : tensor<?xi32> to tensor<?xi32>
  %twice = arith.addi %first, %first : tensor<?xi32>
  %n = tensor.dim %twice, %c0 : tensor<?xi32>
  return %n : index
}
