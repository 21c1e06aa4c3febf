// The second carried value takes the old value of the first.
// PIPELINE: planted-corner-carried-order
func.func @corner(%x: i32, %y: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %x, %b = %y) -> (i32, i32) {
    %sum = arith.addi %a, %b : i32
    scf.yield %sum, %a : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
