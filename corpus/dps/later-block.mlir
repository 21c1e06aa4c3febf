// FORMAT: 1
// A block that is on no cycle runs once, so its empty tensor can be the buffer.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 7
func.func private @fill(%x: i64) -> tensor<4xi64> {
  cf.br ^later
^later:
  %e = tensor.empty() : tensor<4xi64>
  %r = linalg.fill ins(%x : i64) outs(%e : tensor<4xi64>) -> tensor<4xi64>
  return %r : tensor<4xi64>
}
func.func @main() -> i64 {
  %c3 = arith.constant 3 : index
  %x = arith.constant 7 : i64
  %t = call @fill(%x) : (i64) -> tensor<4xi64>
  %r = tensor.extract %t[%c3] : tensor<4xi64>
  return %r : i64
}
