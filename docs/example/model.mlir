// A strided convolution with a bias and a ReLU, and then a classifier with a
// softmax. The weights are splats, as those of public models often are.
#id = affine_map<(n, h, w, c) -> (n, h, w, c)>
#channel = affine_map<(n, h, w, c) -> (c)>
#pooled = affine_map<(n, h, w, c) -> (n, c)>
func.func @predict(%image: tensor<1x65x65x3xf32>) -> tensor<1x10xf32> {
  %filter = arith.constant dense<0.1> : tensor<3x3x3x16xf32>
  %bias = arith.constant dense<0.2> : tensor<16xf32>
  %mixer = arith.constant dense<0.3> : tensor<3x3x16x24xf32>
  %classes = arith.constant dense<0.4> : tensor<24x10xf32>
  %zero = arith.constant 0.0 : f32
  %scale = arith.constant 0.00127 : f32
  %0 = tensor.empty() : tensor<1x32x32x16xf32>
  %1 = linalg.fill ins(%zero : f32) outs(%0 : tensor<1x32x32x16xf32>) -> tensor<1x32x32x16xf32>
  %2 = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x65x65x3xf32>, tensor<3x3x3x16xf32>) outs(%1 : tensor<1x32x32x16xf32>) -> tensor<1x32x32x16xf32>
  %3 = linalg.generic {indexing_maps = [#id, #channel, #id], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%2, %bias : tensor<1x32x32x16xf32>, tensor<16xf32>) outs(%0 : tensor<1x32x32x16xf32>) {
  ^bb0(%x: f32, %b: f32, %out: f32):
    %sum = arith.addf %x, %b : f32
    %relu = arith.maximumf %sum, %zero : f32
    linalg.yield %relu : f32
  } -> tensor<1x32x32x16xf32>
  %4 = tensor.empty() : tensor<1x28x28x24xf32>
  %5 = linalg.fill ins(%zero : f32) outs(%4 : tensor<1x28x28x24xf32>) -> tensor<1x28x28x24xf32>
  %6 = linalg.conv_2d_nhwc_hwcf {strides = dense<1> : tensor<2xi64>, dilations = dense<2> : tensor<2xi64>}
      ins(%3, %mixer : tensor<1x32x32x16xf32>, tensor<3x3x16x24xf32>) outs(%5 : tensor<1x28x28x24xf32>) -> tensor<1x28x28x24xf32>
  %7 = tensor.empty() : tensor<1x24xf32>
  %8 = linalg.fill ins(%zero : f32) outs(%7 : tensor<1x24xf32>) -> tensor<1x24xf32>
  %9 = linalg.generic {indexing_maps = [#id, #pooled], iterator_types = ["parallel", "reduction", "reduction", "parallel"]}
      ins(%6 : tensor<1x28x28x24xf32>) outs(%8 : tensor<1x24xf32>) {
  ^bb0(%x: f32, %out: f32):
    %share = arith.mulf %x, %scale : f32
    %mean = arith.addf %out, %share : f32
    linalg.yield %mean : f32
  } -> tensor<1x24xf32>
  %10 = tensor.empty() : tensor<1x10xf32>
  %11 = linalg.fill ins(%zero : f32) outs(%10 : tensor<1x10xf32>) -> tensor<1x10xf32>
  %12 = linalg.matmul ins(%9, %classes : tensor<1x24xf32>, tensor<24x10xf32>) outs(%11 : tensor<1x10xf32>) -> tensor<1x10xf32>
  %13 = linalg.softmax dimension(1) ins(%12 : tensor<1x10xf32>) outs(%10 : tensor<1x10xf32>) -> tensor<1x10xf32>
  return %13 : tensor<1x10xf32>
}
