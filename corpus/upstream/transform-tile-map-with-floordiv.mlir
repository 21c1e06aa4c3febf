// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: wrong-result
// WHY: differs
// REASON: @f: result 0 differs
// ENTRY: f
// A tile is read as if it began at a multiple of the divisor.
func.func @f(%a: tensor<3xi64>, %o: tensor<6xi64>) -> tensor<6xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<3xi64>) outs(%o : tensor<6xi64>) {
  ^bb0(%x: i64, %y: i64):
    linalg.yield %x : i64
  } -> tensor<6xi64>
  return %r : tensor<6xi64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
