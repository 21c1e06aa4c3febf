// FORMAT: 1
// A window that holds only -inf gives the least finite float.
// PIPELINE: tosa-to-linalg-named
// EXPECT: known-fault
// KIND: wrong-result
// PASS: tosa-to-linalg-named
func.func @f() -> tensor<1x1x1x1xf32> {
  %x = arith.constant dense<0xFF800000> : tensor<1x1x2x1xf32>
  %r = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
