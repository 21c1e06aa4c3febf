// FORMAT: 1
// The tensor that was loaded is the global's own buffer, which a later store overwrites.
// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// EXPECT: known-fault
// KIND: wrong-result
// PASS: one-shot-bufferize
ml_program.global private mutable @g(dense<3> : tensor<i32>) : tensor<i32>
func.func @f(%x: tensor<i32>) -> i32 {
  %old = ml_program.global_load @g : tensor<i32>
  ml_program.global_store @g = %x : tensor<i32>
  %r = tensor.extract %old[] : tensor<i32>
  return %r : i32
}
