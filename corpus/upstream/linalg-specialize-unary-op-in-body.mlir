// FORMAT: 1
// A sum of absolute products becomes a plain matmul.
// PIPELINE: linalg-specialize-generic-ops
// EXPECT: known-fault
// KIND: wrong-result
// PASS: linalg-specialize-generic-ops
// RESULT: 31
func.func private @f(%a: tensor<1x2xf32>, %b: tensor<2x1xf32>, %c: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<1x2xf32>, tensor<2x1xf32>) outs(%c : tensor<1x1xf32>) {
  ^bb0(%x: f32, %y: f32, %s: f32):
    %p = arith.mulf %x, %y : f32
    %q = math.absf %p : f32
    %t = arith.addf %s, %q : f32
    linalg.yield %t : f32
  } -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %a = arith.constant dense<[[2.0, -3.0]]> : tensor<1x2xf32>
  %b = arith.constant dense<[[5.0], [7.0]]> : tensor<2x1xf32>
  %c = arith.constant dense<0.0> : tensor<1x1xf32>
  %r = call @f(%a, %b, %c) : (tensor<1x2xf32>, tensor<2x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
  %e = tensor.extract %r[%c0, %c0] : tensor<1x1xf32>
  %i = arith.fptosi %e : f32 to i64
  return %i : i64
}
