// FORMAT: 1
// The op has a dimension of size 0.
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: crash
// WHY: crashed
// PASS: transform-interpreter
// REASON: SIGSEGV
// DETAILS: in mlir::linalg::computeTileSizes
// DETAILS: in mlir::linalg::computeAllSliceParameters
// DETAILS: in mlir::linalg::makeTiledShapes
// DETAILS: in mlir::scf::tileUsingSCF
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main(%arg0: tensor<1x1x1x0xi32>, %arg1: tensor<1x1x0xi32>, %arg2: i32) -> tensor<1x1x1x0xi32> {
    %0 = linalg.depthwise_conv_2d_nhwc_hwc_q ins(%arg0, %arg1, %arg2, %arg2 : tensor<1x1x1x0xi32>, tensor<1x1x0xi32>, i32, i32) outs(%arg0 : tensor<1x1x1x0xi32>) -> tensor<1x1x1x0xi32>
    return %0 : tensor<1x1x1x0xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.depthwise_conv_2d_nhwc_hwc_q"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %transformed, %loops = transform.structured.fuse %0 tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
