// FORMAT: 1
// A contraction of index elements multiplies with mulf.
// EXPECT: known-fault
// PIPELINE: convert-vector-to-llvm
// KIND: invalid-ir
// WHY: fails-to-verify op operand must be floating-point-like, but got
// PATTERN: ContractionOpLowering
// PASS: convert-vector-to-llvm
// REASON: 'arith.mulf' op operand #0 must be floating-point-like, but got 'vector<1xindex>'
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'arith.mulf' op operand #0 must be floating-point-like, but got 'vector<1xindex>'
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
module {
  func.func @main(%arg0: vector<1xindex>) -> index {
    %c0 = arith.constant 0 : index
    %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg0, %c0 : vector<1xindex>, vector<1xindex> into index
    return %0 : index
  }
}
