// `contract` lets a round trip through f16 be skipped, also where it overflows.
// WANT: pass
func.func @f(%x: f32) -> f32 {
  %narrow = arith.truncf %x fastmath<contract> : f32 to f16
  %wide = arith.extf %narrow fastmath<contract> : f16 to f32
  return %wide : f32
}
// -----
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
