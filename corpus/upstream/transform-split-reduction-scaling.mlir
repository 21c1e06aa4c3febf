// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: wrong-result
// WHY: differs
// PASS: transform-interpreter
// REASON: @f: result 0 differs
// ENTRY: f
// INPUTS: [dense<[[0.00400242815, -0.162098348, 0.235142663, 0.665403664, -0.755458295, 0.91655606], [-0.913554251, 4.862950e-01, 0.291176647, -0.177107453, -0.287174225, -0.449272573], [0.261158437, 0.460279256, -0.0510309599, -0.965585827, -0.201122016, -5.883570e-01]]> : tensor<3x6xf32>, dense<[[-0.170103192, -0.289175451, -0.70042491], [-0.609369695, 0.651395202, -5.143120e-01], [-0.970588862, 0.420254976, -0.199120805], [0.540327787, 0.188114122, 0.372225821], [-0.376228243, 0.211128086, 0.279169381], [-0.228138402, 0.380230665, 0.390236765]]> : tensor<6x3xf32>, dense<[[0.545330822, -0.937568783, -0.714433432], [-0.265160859, 0.115069814, 0.00200121407], [-0.713432848, -0.338205189, -8.505160e-01]]> : tensor<3x3xf32>]
// EXPECTED: [[0.84986025, -0.63132036, -0.286236], [-0.5738653, 0.55361176, 0.012373775], [-1.3006452, -0.5831623, -1.9051653]]
// ACTUAL: [[0.17758879, -1.6567712, -0.21887633], [0.43334246, 0.22502717, -0.30662614], [-0.6627474, -0.6105045, -1.2449815]]
// DETAILS: 9 of 9 elements differ, the first at [0, 0]
// DETAILS: the largest error is 1.03 absolute and 25.8 relative
module {
  func.func @f(%arg0: tensor<?x6xf32>, %arg1: tensor<6x3xf32>, %arg2: tensor<?x3xf32>) -> tensor<?x3xf32> {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<?x6xf32>, tensor<6x3xf32>) outs(%arg2 : tensor<?x3xf32>) -> tensor<?x3xf32>
    return %0 : tensor<?x3xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.matmul"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %init_or_alloc_op, %fill_op, %split_linalg_op, %combining_linalg_op = transform.structured.split_reduction %0 {split_factor = 2 : i64, use_scaling_algorithm} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield
    }
  }
}
