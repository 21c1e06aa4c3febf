// FORMAT: 1
// Between +0 and -0, a clamp may give either.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @main() -> f32 {
  %x = arith.constant 0.5 : f32
  %low = arith.constant 0.0 : f32
  %high = arith.constant -0.0 : f32
  %r = math.clampf %x to [%low, %high] : f32
  return %r : f32
}
