// The product also wraps to 60.
// PIPELINE: planted-rare-product-compare
func.func @rare(%x: i32) -> i1 {
  %c6 = arith.constant 6 : i32
  %c60 = arith.constant 60 : i32
  %p = arith.muli %x, %c6 : i32
  %r = arith.cmpi eq, %p, %c60 : i32
  return %r : i1
}
