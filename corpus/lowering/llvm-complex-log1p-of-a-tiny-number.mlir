// FORMAT: 1
// log1p of a tiny number is that number and not 0, in the interpreter too. Its square
// underflows, and 0 to a positive power is 0, where 0 to the power 0 is 1.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 0
func.func @main() -> f32 {
  %z = complex.constant [1.0e-30 : f32, 0.0 : f32] : complex<f32>
  %two = arith.constant 2 : i32
  %log = complex.log1p %z : complex<f32>
  %square = complex.powi %log, %two : complex<f32>, i32
  %power = complex.pow %square, %log : complex<f32>
  %real = complex.re %power : complex<f32>
  return %real : f32
}
