// FORMAT: 1
// A subview is taken of a buffer that is not strided.
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: invalid-ir
// WHY: fails-to-verify base type is not strided
// PATTERN: LoadStoreLikeOpRewriter<memref::StoreOp, &getStoreOpSrcMemRef, &rebuildStoreOp, &getStoreOpViewSizeForEachDim>
// PASS: transform-interpreter
// REASON: base type 'memref<2x2xi32, affine_map<(d0, d1) -> (d1, d0)>>' is not strided
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: base type 'memref<2x2xi32, affine_map<(d0, d1) -> (d1, d0)>>' is not strided
#map = affine_map<(d0, d1) -> (d1, d0)>
module {
  func.func @main(%arg0: memref<2x2xi32, #map>) {
    %c1 = arith.constant 1 : index
    %c0_i32 = arith.constant 0 : i32
    memref.store %c0_i32, %arg0[%c1, %c1] : memref<2x2xi32, #map>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.memref.extract_address_computations
      } : !transform.any_op
      transform.yield 
    }
  }
}
