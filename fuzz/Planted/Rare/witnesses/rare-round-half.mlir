// One float of each sign rounds the wrong way.
// PIPELINE: planted-rare-round-half
func.func @rare(%x: f32) -> f32 {
  %r = math.round %x : f32
  return %r : f32
}
