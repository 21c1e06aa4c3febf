// FORMAT: 1
// A condition has one element, but is read as if it had rank 0.
// PIPELINE: tosa-to-scf
// EXPECT: known-fault
// KIND: invalid-ir
// PASS: tosa-to-scf
func.func @f(%c: tensor<1xi1>, %x: tensor<i32>) -> tensor<i32> {
  %r = tosa.cond_if %c : tensor<1xi1> -> tensor<i32> {
    tosa.yield %x : tensor<i32>
  } else {
    tosa.yield %x : tensor<i32>
  }
  return %r : tensor<i32>
}
