// A large divisor, whose shorter reciprocal is far from exact.
// PIPELINE: planted-rare-reciprocal
func.func @rare(%x: i32) -> i32 {
  %d = arith.constant 16777215 : i32
  %r = arith.divui %x, %d : i32
  return %r : i32
}
