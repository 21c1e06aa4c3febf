// The dividend and the divisor share a factor.
// PIPELINE: planted-corner-mod-factor
func.func @ordinary(%i: index) -> index {
  %r = affine.apply affine_map<(i) -> ((i * 2) ceildiv 6)>(%i)
  return %r : index
}

func.func @corner(%i: index) -> index {
  %r = affine.apply affine_map<(i) -> ((i * 2) mod 6)>(%i)
  return %r : index
}
