// The lanes that are on may all be negative.
// PIPELINE: planted-corner-mask-neutral
func.func @corner(%v: vector<4xi32>) -> i32 {
  %mask = vector.constant_mask [2] : vector<4xi1>
  %r = vector.mask %mask { vector.reduction <maxsi>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %r : i32
}
