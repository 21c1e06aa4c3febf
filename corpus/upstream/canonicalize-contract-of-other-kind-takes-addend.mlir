// FORMAT: 1
// An addend becomes the accumulator of a vector.contract that does not add.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: CanonicalizeContractAdd<arith::AddIOp>
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<true> : vector<1xi1>, true]
// EXPECTED: 0
// ACTUAL: 1
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
module {
  func.func @main(%arg0: vector<1xi1>, %arg1: i1) -> i1 {
    %false = arith.constant false
    %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<or>} %arg0, %arg0, %false : vector<1xi1>, vector<1xi1> into i1
    %1 = arith.addi %0, %arg1 : i1
    return %1 : i1
  }
}
