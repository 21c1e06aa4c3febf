// FORMAT: 1
// A sample before the first pixel is that pixel. The lowering rounds its position towards zero, and extrapolates.
// PIPELINE: tosa-to-linalg
// EXPECT: known-fault
// KIND: wrong-result
// PASS: tosa-to-linalg
func.func @f(%x: tensor<1x2x2x1xi8>) -> tensor<1x4x2x1xi32> {
  %scale = tosa.const_shape {values = dense<[2, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %scale, %offset, %border {mode = BILINEAR}
      : (tensor<1x2x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x2x1xi32>
  return %r : tensor<1x4x2x1xi32>
}
