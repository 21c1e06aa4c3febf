// The contraction has a meaning only if vscale is 1, and is compared there.
// WANT: pass
func.func @f(%a: vector<[8]xi32>, %b: vector<8xi32>, %c: i32) -> i32 {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %a, %b, %c : vector<[8]xi32>, vector<8xi32> into i32
  return %r : i32
}
// -----
func.func @f(%a: vector<[8]xi32>, %b: vector<8xi32>, %c: i32) -> i32 {
  %low = vector.scalable.extract %a[0] : vector<8xi32> from vector<[8]xi32>
  %products = arith.muli %low, %b : vector<8xi32>
  %r = vector.reduction <add>, %products, %c : vector<8xi32> into i32
  return %r : i32
}
