// Both operands are open.
// PIPELINE: planted-rare-hashed-compare
func.func @rare(%x: i64, %y: i64) -> i1 {
  %r = arith.cmpi eq, %x, %y : i64
  return %r : i1
}
