// FORMAT: 1
// A tiled tensor.pad is replaced by a value of a more static type.
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: invalid-ir
// WHY: fails-to-verify op operand type mismatch
// PASS: transform-interpreter
// REASON: 'func.call' op operand type mismatch: expected operand type 'tensor<?xf32>', but provided 'tensor<0xf32>' for operand number 0
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'func.call' op operand type mismatch: expected operand type 'tensor<?xf32>', but provided 'tensor<0xf32>' for operand number 0
module {
  module @inner {
    func.func private @outlined_1(tensor<?xf32>)
    func.func @main() {
      %cst = arith.constant 0.000000e+00 : f32
      %c0 = arith.constant 0 : index
      %generated = tensor.generate %c0 {
      ^bb0(%arg0: index):
        tensor.yield %cst : f32
      } : tensor<?xf32>
      %padded = tensor.pad %generated low[0] high[0] {
      ^bb0(%arg0: index):
        tensor.yield %cst : f32
      } : tensor<?xf32> to tensor<?xf32>
      call @outlined_1(%padded) : (tensor<?xf32>) -> ()
      return
    }
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["tensor.pad"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tiled_linalg_op, %loops = transform.structured.tile_using_for %0 tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
