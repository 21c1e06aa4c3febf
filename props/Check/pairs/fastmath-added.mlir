// WANT: no pass
// The second module leaves open what the original fixes, so it is no refinement.
func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {
  %m = arith.mulf %a, %b : f32
  %s = arith.addf %m, %c : f32
  return %s : f32
}
// -----
func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {
  %m = arith.mulf %a, %b fastmath<reassoc,contract,nsz,arcp,afn> : f32
  %s = arith.addf %m, %c fastmath<reassoc,contract,nsz,arcp,afn> : f32
  return %s : f32
}
