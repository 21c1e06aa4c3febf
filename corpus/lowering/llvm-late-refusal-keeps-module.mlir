// FORMAT: 1
// Upstream has no pattern for arithmetic on 8-bit floats, which shows only
// after the loop has been flattened. The module must still come back as it was.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @sum(%x: f8E4M3FN) -> f8E4M3FN {
  %r = affine.for %i = 0 to 4 iter_args(%s = %x) -> f8E4M3FN {
    %t = arith.addf %s, %x : f8E4M3FN
    affine.yield %t : f8E4M3FN
  }
  return %r : f8E4M3FN
}
