// FORMAT: 1
// maximumf orders -0 below +0. Its expansion compares and selects, and so gives -0 here.
// PIPELINE: arith-expand
// EXPECT: known-fault
// KIND: wrong-result
// PASS: arith-expand
// RESULT: 0
func.func private @larger(%a: f32, %b: f32) -> f32 {
  %r = arith.maximumf %a, %b : f32
  return %r : f32
}
func.func @main() -> f32 {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %r = call @larger(%plus, %minus) : (f32, f32) -> f32
  return %r : f32
}
