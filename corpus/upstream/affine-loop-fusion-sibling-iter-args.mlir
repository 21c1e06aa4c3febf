// FORMAT: 1
// Crash (SIGSEGV): two loops read one buffer and the second has iter_args.
// PIPELINE: affine-loop-fusion
// EXPECT: known-fault
// KIND: crash
// PASS: affine-loop-fusion
// RESULT: 11
memref.global "private" @g : memref<2xi64> = dense<5>
func.func @main() -> i64 {
  %one = arith.constant 1 : i64
  %a = memref.get_global @g : memref<2xi64>
  %b = memref.alloc() : memref<2xi64>
  affine.for %i = 0 to 2 {
    %v = affine.load %a[%i] : memref<2xi64>
    affine.store %v, %b[%i] : memref<2xi64>
  }
  %r = affine.for %i = 0 to 2 iter_args(%s = %one) -> i64 {
    %v = affine.load %a[%i] : memref<2xi64>
    %t = arith.addi %s, %v : i64
    affine.yield %t : i64
  }
  return %r : i64
}
