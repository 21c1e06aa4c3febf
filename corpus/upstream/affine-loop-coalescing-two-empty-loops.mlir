// FORMAT: 1
// Two loops whose bounds are reversed have negative trip counts, whose product runs.
// PIPELINE: affine-loop-coalescing
// EXPECT: known-fault
// KIND: undefined-behavior
// PASS: affine-loop-coalescing
// RESULT: 0
func.func private @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c3 to %n step %c1 iter_args(%a = %c0) -> index {
    %s = scf.for %j = %c2 to %n step %c1 iter_args(%b = %a) -> index {
      %t = arith.addi %b, %c1 : index
      scf.yield %t : index
    }
    scf.yield %s : index
  }
  return %r : index
}
func.func @main() -> i64 {
  %x = arith.constant 0 : index
  %y = call @f(%x) : (index) -> index
  %r = arith.index_cast %y : index to i64
  return %r : i64
}
