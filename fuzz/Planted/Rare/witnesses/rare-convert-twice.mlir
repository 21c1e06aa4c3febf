// The first rounding can end on a tie of the second.
// PIPELINE: planted-rare-convert-twice
func.func @rare(%x: i64) -> f32 {
  %r = arith.sitofp %x : i64 to f32
  return %r : f32
}
