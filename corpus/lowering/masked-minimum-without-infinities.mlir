// FORMAT: 1
// The lanes that a mask turns off are filled with an infinity, which the op's own flags rule out.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 3
func.func @main() -> i64 {
  %terms = arith.constant dense<[7.0, 1.0, 3.0]> : vector<3xf32>
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %least = vector.mask %mask {
    vector.reduction <minimumf>, %terms fastmath<nnan, ninf> : vector<3xf32> into f32
  } : vector<3xi1> -> f32
  %r = arith.fptosi %least : f32 to i64
  return %r : i64
}
