// Both operands are open.
// PIPELINE: planted-rare-marked-extreme
func.func @rare(%x: i32, %y: i32) -> i32 {
  %r = arith.maxsi %x, %y : i32
  return %r : i32
}
