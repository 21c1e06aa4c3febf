// FORMAT: 1
// A splat that is cast to a dynamic shape becomes a constant of no size.
// PIPELINE: canonicalize
// EXPECT: known-fault
// KIND: undefined-behavior
// PASS: canonicalize
func.func @f() -> tensor<?xi32> {
  %x = "tosa.const"() {values = dense<32> : tensor<3xi8>} : () -> tensor<3xi8>
  %r = tosa.cast %x : (tensor<3xi8>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
