// The product is combined with the accumulator by a maximum.
// PIPELINE: planted-corner-outer-kind
func.func @corner(%a: vector<2xi32>, %b: vector<3xi32>, %acc: vector<2x3xi32>) -> vector<2x3xi32> {
  %r = vector.outerproduct %a, %b, %acc {kind = #vector.kind<maxsi>} : vector<2xi32>, vector<3xi32>
  return %r : vector<2x3xi32>
}
