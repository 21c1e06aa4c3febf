// FORMAT: 1
// A stored tensor that is used again is given a new buffer, into which nothing is copied.
// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// EXPECT: known-fault
// KIND: wrong-result
// PASS: one-shot-bufferize
ml_program.global private mutable @g(dense<3> : tensor<i32>) : tensor<i32>
func.func @f(%x: tensor<i32>) -> (i32, i32) {
  ml_program.global_store @g = %x : tensor<i32>
  %new = ml_program.global_load @g : tensor<i32>
  %a = tensor.extract %new[] : tensor<i32>
  %b = tensor.extract %x[] : tensor<i32>
  return %a, %b : i32, i32
}
