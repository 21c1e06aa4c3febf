// FORMAT: 1
// A contraction is unrolled over the least size of a scalable dimension.
// EXPECT: known-fault
// PIPELINE: convert-vector-to-llvm
// KIND: wrong-result
// WHY: differs
// PATTERN: ContractionOpLowering
// PASS: convert-vector-to-llvm
// REASON: @main: result 0 differs when vscale is 2
// ENTRY: main
// INPUTS: [dense<[[[-0.914214313, -0.634802997], [-0.689949929, -1.21445894]]]> : vector<1x[2]x[2]xf32>, dense<[0.0329289436, -1.22183704]> : vector<[2]xf32>, dense<[[-0.355285972, 0.833622157]]> : vector<1x[2]xf32>]
// EXPECTED: [[0.39023575, 2.2947738]]
// ACTUAL: [[0.39023575, 0.83362216]]
// DETAILS: 1 of 2 elements differ, the first at [0, 1]
// DETAILS: the largest error is 1.46 absolute and 0.637 relative
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @main(%arg0: vector<1x[1]x[1]xf32>, %arg1: vector<[1]xf32>, %arg2: vector<1x[1]xf32>) -> vector<1x[1]xf32> {
    %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<1x[1]x[1]xf32>, vector<[1]xf32> into vector<1x[1]xf32>
    return %0 : vector<1x[1]xf32>
  }
}
