// With every term masked off, a sum may still add +0 to its accumulator.
// WANT: pass
func.func @f(%v: vector<2xf32>) -> (f32, i8) {
  %acc = arith.constant -0.0 : f32
  %one = arith.constant 1 : i8
  %off = arith.constant dense<false> : vector<2xi1>
  %r = vector.mask %off {
    vector.multi_reduction <add>, %v, %acc [0] : vector<2xf32> to f32
  } : vector<2xi1> -> f32
  return %r, %one : f32, i8
}
// -----
func.func @f(%v: vector<2xf32>) -> (f32, i8) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1 : i8
  return %zero, %one : f32, i8
}
