// FORMAT: 1
// A factor that is not positive is folded into the bounds and the step.
// PIPELINE: scf-for-loop-range-folding
// EXPECT: known-fault
// KIND: undefined-behavior
// PASS: scf-for-loop-range-folding
// RESULT: -21
func.func private @f(%k: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %c0) -> index {
    %p = arith.muli %i, %k : index
    %t = arith.addi %a, %p : index
    scf.yield %t : index
  }
  return %r : index
}
func.func @main() -> i64 {
  %x = arith.constant -7 : index
  %y = call @f(%x) : (index) -> index
  %r = arith.index_cast %y : index to i64
  return %r : i64
}
