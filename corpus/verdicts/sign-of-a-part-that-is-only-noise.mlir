// FORMAT: 1
// The imaginary part is zero but for rounding, so the angle is pi or minus pi.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// ENTRY: angle
// INPUTS: [dense<(-1.077340e+01,3.051760e-05)> : tensor<complex<f16>>]
func.func @angle(%z: complex<f16>) -> f16 {
  %real = complex.atan2 %z, %z : complex<f16>
  %angle = complex.angle %real : complex<f16>
  return %angle : f16
}
