// The verifier lets a scalable row into a fixed one. It fits only if vscale is 1.
// WANT: finding
func.func @f(%row: vector<[2]xi32>, %rows: vector<1x2xi32>) -> vector<1x2xi32> {
  %low = vector.scalable.extract %row[0] : vector<2xi32> from vector<[2]xi32>
  %r = vector.insert %low, %rows[0] : vector<2xi32> into vector<1x2xi32>
  return %r : vector<1x2xi32>
}
// -----
func.func @f(%row: vector<[2]xi32>, %rows: vector<1x2xi32>) -> vector<1x2xi32> {
  %r = vector.insert %row, %rows[0] : vector<[2]xi32> into vector<1x2xi32>
  return %r : vector<1x2xi32>
}
