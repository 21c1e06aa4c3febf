// The constant fits in 32 bits, and the argument need not.
// PIPELINE: planted-rare-narrow-compare
func.func @rare(%x: i64) -> i1 {
  %c = arith.constant 77 : i64
  %r = arith.cmpi ne, %x, %c : i64
  return %r : i1
}
