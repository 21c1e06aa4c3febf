// The upper bound can be well below the lower.
// PIPELINE: planted-corner-negative-trips
func.func @corner(%n: i8, %x: i32, %addend: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %upper = arith.index_cast %n : i8 to index
  %r = scf.for %i = %c5 to %upper step %c2 iter_args(%sum = %x) -> i32 {
    %next = arith.addi %sum, %addend : i32
    scf.yield %next : i32
  }
  return %r : i32
}
