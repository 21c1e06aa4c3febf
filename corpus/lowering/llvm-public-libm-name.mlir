// FORMAT: 1
// The op needs libm's erfcf, and a public function has that name. To call it would recurse for ever.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @erfcf(%x: f32) -> f32 {
  %y = math.erfc %x : f32
  return %y : f32
}
