// FORMAT: 1
// Each leaf has its own sharding, and result 1 becomes result 2.
// PIPELINE: assay-flatten-tuples
!t = tuple<tensor<i32>, tensor<f32>>
func.func @f(%a: !t {mhlo.sharding = "{{replicated}, {maximal device=1}}"},
             %b: tensor<f32> {tf.aliasing_output = 1 : i32}) -> (!t, tensor<f32>) {
  return %a, %b : !t, tensor<f32>
}
