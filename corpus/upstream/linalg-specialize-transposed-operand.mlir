// FORMAT: 1
// A product with a transposed operand becomes a plain matmul.
// EXPECT: known-fault
// PIPELINE: linalg-specialize-generic-ops
// KIND: invalid-ir
// WHY: fails-to-verify op inferred operand has dimension to be but foun
// PATTERN: linalg::LinalgSpecializationPattern
// PASS: linalg-specialize-generic-ops
// REASON: 'linalg.matmul' op inferred input/output operand #1 has shape's dimension #0 to be 2, but found 1
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'linalg.matmul' op inferred input/output operand #1 has shape's dimension #0 to be 2, but found 1
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: memref<1x2xi32>) {
    linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg1, %arg1 : memref<1x2xi32>, memref<1x2xi32>) outs(%arg0 : memref<1x1xi32>) {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %0 = arith.muli %in, %in_0 : i32
      %1 = arith.addi %out, %0 : i32
      linalg.yield %1 : i32
    }
    return
  }
}
