// The first rounding can end on a tie of the second.
// PIPELINE: planted-rare-truncate-twice
func.func @rare(%x: f64) -> f16 {
  %r = arith.truncf %x : f64 to f16
  return %r : f16
}
