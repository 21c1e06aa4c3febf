// WANT: no pass
// @f is miscompiled, whatever becomes of the other function.
func.func @ok(%x: i32) -> i32 {
  return %x : i32
}
func.func @f(%v: vector<4xi32>) -> i32 {
  %z = arith.constant 0 : i32
  %s = vector.reduction <add>, %v : vector<4xi32> into i32
  return %s : i32
}
// -----
func.func @ok(%x: i32) -> i32 {
  return %x : i32
}
func.func @f(%v: vector<4xi32>) -> i32 {
  %z = arith.constant 0 : i32
  %s = vector.multi_reduction <mul>, %v, %z [0] : vector<4xi32> to i32
  return %s : i32
}
