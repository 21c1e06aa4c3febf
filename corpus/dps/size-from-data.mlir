// FORMAT: 1
// One result's size follows from an argument; the other's is read from memory inside the callee.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 53
func.func private @both(%n: index, %cell: memref<index>) -> (tensor<?xi64>, tensor<?xi64>) {
  %m = memref.load %cell[] : memref<index>
  %a = tensor.generate %n {
  ^bb0(%i: index):
    %v = arith.index_cast %i : index to i64
    tensor.yield %v : i64
  } : tensor<?xi64>
  %k = arith.constant 50 : i64
  %b = tensor.splat %k[%m] : tensor<?xi64>
  return %a, %b : tensor<?xi64>, tensor<?xi64>
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %cell = memref.alloca() : memref<index>
  memref.store %c3, %cell[] : memref<index>
  %t:2 = call @both(%c5, %cell) : (index, memref<index>) -> (tensor<?xi64>, tensor<?xi64>)
  %d = tensor.dim %t#1, %c0 : tensor<?xi64>
  %a = tensor.extract %t#0[%d] : tensor<?xi64>
  %b = tensor.extract %t#1[%c0] : tensor<?xi64>
  %r = arith.addi %a, %b : i64
  return %r : i64
}
