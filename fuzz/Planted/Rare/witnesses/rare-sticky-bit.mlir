// The last bit can be all that breaks a tie.
// PIPELINE: planted-rare-sticky-bit
func.func @rare(%x: i64) -> f32 {
  %r = arith.uitofp %x : i64 to f32
  return %r : f32
}
