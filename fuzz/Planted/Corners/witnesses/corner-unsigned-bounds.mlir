// The upper bound has its top bit set, and @corner takes it as unsigned.
// PIPELINE: planted-corner-unsigned-bounds
func.func @ordinary(%x: i8) -> i8 {
  %lower = arith.constant 120 : i8
  %upper = arith.constant 130 : i8
  %step = arith.constant 1 : i8
  %r = scf.for %i = %lower to %upper step %step iter_args(%sum = %x) -> i8 : i8 {
    %next = arith.addi %sum, %i : i8
    scf.yield %next : i8
  }
  return %r : i8
}

func.func @corner(%x: i8) -> i8 {
  %lower = arith.constant 120 : i8
  %upper = arith.constant 130 : i8
  %step = arith.constant 1 : i8
  %r = scf.for unsigned %i = %lower to %upper step %step iter_args(%sum = %x) -> i8 : i8 {
    %next = arith.addi %sum, %i : i8
    scf.yield %next : i8
  }
  return %r : i8
}
