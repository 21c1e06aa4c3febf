// One float keeps its sign.
// PIPELINE: planted-rare-missing-value
func.func @rare(%x: f32) -> f32 {
  %r = arith.negf %x : f32
  return %r : f32
}
