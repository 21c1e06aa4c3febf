// The permutation is not its own inverse.
// PIPELINE: planted-corner-reverse-axis
func.func @corner(%t: tensor<2x3x4xi32>) -> tensor<3x4x2xi32> {
  %a = tosa.transpose %t {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xi32>) -> tensor<3x4x2xi32>
  %r = tosa.reverse %a {axis = 0 : i32} : (tensor<3x4x2xi32>) -> tensor<3x4x2xi32>
  return %r : tensor<3x4x2xi32>
}
