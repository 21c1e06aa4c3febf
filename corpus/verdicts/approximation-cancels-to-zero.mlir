// FORMAT: 1
// With afn, expm1 of a tiny number may be exactly zero.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// ENTRY: normal
// INPUTS: [1.0e-40 : f64]
func.func @normal(%x: f64) -> i1 {
  %y = math.expm1 %x fastmath<afn> : f64
  %is = math.isnormal %y : f64
  return %is : i1
}
