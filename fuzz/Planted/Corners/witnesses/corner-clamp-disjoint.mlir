// In @corner the second range lies wholly below the first.
// PIPELINE: planted-corner-clamp-disjoint
func.func @ordinary(%t: tensor<4xi8>) -> tensor<4xi8> {
  %a = tosa.clamp %t {min_val = 0 : i8, max_val = 20 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %r = tosa.clamp %a {min_val = -9 : i8, max_val = 6 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

func.func @corner(%t: tensor<4xi8>) -> tensor<4xi8> {
  %a = tosa.clamp %t {min_val = 0 : i8, max_val = 20 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %r = tosa.clamp %a {min_val = -9 : i8, max_val = -3 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}
