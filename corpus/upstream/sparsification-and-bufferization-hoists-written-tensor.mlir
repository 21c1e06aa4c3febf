// FORMAT: 1
// A tensor that each trip builds and then updates in place is built once, before the loop.
// PIPELINE: sparsification-and-bufferization
// EXPECT: known-fault
// KIND: wrong-result
// PASS: sparsification-and-bufferization
// RESULT: 12
func.func private @f(%x: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %z = arith.constant 0 : i64
  %big = arith.constant 100 : i64
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%s = %z) -> i64 {
    %t = tensor.from_elements %x, %x, %x : tensor<3xi64>
    %k = arith.shrui %i, %c2 : index
    %old = tensor.extract %t[%k] : tensor<3xi64>
    %u = tensor.insert %big into %t[%i] : tensor<3xi64>
    %n = arith.addi %i, %c1 : index
    %w = arith.remui %n, %c3 : index
    %new = tensor.extract %u[%w] : tensor<3xi64>
    %a = arith.addi %s, %old : i64
    %b = arith.addi %a, %new : i64
    scf.yield %b : i64
  }
  return %r : i64
}
func.func @main() -> i64 {
  %x = arith.constant 2 : i64
  %y = call @f(%x) : (i64) -> i64
  return %y : i64
}
