// WANT: finding
// The added nnan and ninf give poison on NaN and infinity.
func.func @f(%v: vector<4xf32>) -> f32 {
  %s = vector.reduction <maximumf>, %v : vector<4xf32> into f32
  return %s : f32
}
// -----
func.func @f(%v: vector<4xf32>) -> f32 {
  %s = vector.reduction <maximumf>, %v fastmath<nnan,ninf> : vector<4xf32> into f32
  return %s : f32
}
