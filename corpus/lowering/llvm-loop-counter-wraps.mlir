// FORMAT: 1
// Both loops make two trips. The step after the second overflows the counter,
// which then once compared as below the bound.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 4
func.func @main() -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %low = arith.constant -2 : i8
  %high = arith.constant 127 : i8
  %step = arith.constant 100 : i8
  %signed = scf.for %i = %low to %high step %step iter_args(%n = %zero) -> i64 : i8 {
    %next = arith.addi %n, %one : i64
    scf.yield %next : i64
  }
  %both = scf.for unsigned %i = %step to %low step %step iter_args(%n = %signed) -> i64 : i8 {
    %next = arith.addi %n, %one : i64
    scf.yield %next : i64
  }
  return %both : i64
}
